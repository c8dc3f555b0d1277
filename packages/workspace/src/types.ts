import type { BuildSpec, Project } from "@pickled/config";
import type { Launch } from "@pickled/system/internal";

/** What `--sandbox` asks for. */
export type SandboxMode = "auto" | "require" | "off";

/** What applies to a run's agents. */
export interface Sandbox {
  /** The list may grow. */
  applied: "bubblewrap" | "none";
  /** Why none applies, with the fix. */
  reason?: string;
}

/** Whether a build's verifier can tell done from not done. */
export interface Proof {
  status: "proven" | "unproven" | "broken";
  /** CI-safe. For a broken verifier it names the command. */
  reason: string;
  /** The end of that command's output. */
  detail?: string;
  /** Such as a link or a `file:` dependency that leaves the fixture. */
  warnings: string[];
}

/** One path that an attempt changed. */
export interface ChangedFile {
  status: "added" | "modified" | "deleted" | "renamed";
  path: string;
  oldPath?: string;
}

/** One verifier command's outcome. */
export interface CommandResult {
  group: "failToPass" | "passToPass";
  name: string;
  run: string;
  exitCode: number | null;
  passed: boolean;
  timedOut: boolean;
  stdout: string;
  stderr: string;
}

/** How an agent's turn in a workspace ended. */
export interface AgentOutcome {
  ranOutOf?: "time" | "turns";
  /** Paths, relative to the workspace, that the agent CLI's own permissions would not let it write. */
  deniedWrites?: string[];
}

/** One attempt's work. */
export interface AttemptOptions {
  /** Runs the agent in `cwd` through `launch`. If it rejects, the workspace is removed and the attempt rejects too. */
  runAgent: (workspace: { cwd: string; launch: Launch }) => Promise<AgentOutcome>;
  keepOnFailure?: boolean;
}

/** One attempt's outcome. */
export interface AttemptResult {
  status: "passed" | "failed" | "error";
  /** CI-safe. */
  reason?: string;
  detail?: string;
  changedFiles: ChangedFile[];
  diff: string;
  commands: CommandResult[];
  /** Where the workspace was left, under `keepOnFailure`. */
  keptAt?: string;
}

/** A build that is set up and proved. Its attempts may run at the same time. */
export interface PreparedBuild {
  proof: Proof;
  attempt(options: AttemptOptions): Promise<AttemptResult>;
  /** Removes all that is left, but for kept workspaces. */
  dispose(): Promise<void>;
}

/** What `resolveSandbox` takes. */
export interface SandboxOptions {
  mode: SandboxMode;
  /** Its `PATH` is searched for bubblewrap. */
  env: Record<string, string | undefined>;
}

/** What `fingerprintBuild` and `productFingerprint` take. */
export interface FingerprintOptions {
  project: Project;
  build: BuildSpec;
}

/** What `prepareBuild` takes. */
export interface PrepareOptions {
  project: Project;
  build: BuildSpec;
  sandbox: Sandbox;
  /** Stops set-up, the proof and every attempt. Each then cleans up and rejects with the signal's reason. */
  signal?: AbortSignal;
}
