import type { BuildSpec, Project } from "@pickled/config";
import type { Launch } from "@pickled/system/internal";

/** What `--sandbox` asks for. */
export type SandboxMode = "auto" | "require" | "off";

/** What applies to a run's agents and verifiers. */
export interface Sandbox {
  /** The list may grow. */
  applied: "bubblewrap" | "none";
  /** Why none applies, with the fix. */
  reason?: string;
}

/** A path that stays as the fixture has it, in whole or in part. */
export interface ProtectedPath {
  path: string;
  /** Such as `an existing test`, or for a part of a file, `its inline tests`. */
  why: string;
}

/** What the proof saw of one verifier command. With no `runner`, only its exit code was seen. */
export interface ProvenCommand {
  group: CommandResult["group"];
  name: string;
  runner?: string;
  /** How many tests an attempt must pass. */
  tests?: number;
}

/** Whether a build's verifier can tell done from not done. */
export interface Proof {
  status: "proven" | "unproven" | "broken";
  /** CI-safe. For a broken verifier it names the command. */
  reason: string;
  /** The end of that command's output. */
  detail?: string;
  /** What judges the build. Like `commands`, it is absent from a broken proof. */
  protected?: ProtectedPath[];
  commands?: ProvenCommand[];
  /** Whether it was found in `proofFolder`, and not made again. */
  isKept?: boolean;
  /** Such as a link or a `file:` dependency that leaves the fixture. */
  warnings: string[];
}

/** One path that an attempt changed. */
export interface ChangedFile {
  status: "added" | "modified" | "deleted" | "renamed";
  path: string;
  oldPath?: string;
}

/** The tests that passed, of those that had to. */
export interface TestCount {
  passed: number;
  expected: number;
  /** Whose report was read, such as `pytest`. */
  runner: string;
}

/** One verifier command's outcome. */
export interface CommandResult {
  group: "failToPass" | "passToPass";
  name: string;
  run: string;
  exitCode: number | null;
  passed: boolean;
  timedOut: boolean;
  /** Whether a runner's report was read, or only the exit code was seen. */
  evidence?: "tests" | "exit-code";
  tests?: TestCount;
  stdout: string;
  stderr: string;
}

/** How an agent's turn in a workspace ended. */
export interface AgentOutcome {
  ranOutOf?: "time" | "turns";
  /**
   * Paths, relative to the workspace, that the agent CLI's own permissions would not let it write.
   */
  deniedWrites?: string[];
  /** Any JSON of yours. It is saved with the work, and comes back on the result. */
  record?: unknown;
}

/** One attempt's work. */
export interface AttemptOptions {
  /**
   * Runs the agent in `cwd` through `launch`. If it rejects, the workspace is removed and the
   * attempt rejects too.
   */
  runAgent: (workspace: { cwd: string; launch: Launch }) => Promise<AgentOutcome>;
  keepOnFailure?: boolean;
  /** Keeps the agent's work, which is a folder of files, in case the process is killed. */
  workStore?: {
    /** Called as soon as the agent ends. */
    save(folder: string): Promise<void>;
    /** Makes `folder` where work was saved. That is then verified, and no agent runs. */
    restore(folder: string): Promise<void>;
  };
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
  /** The agent's changes that verification left out, up to 100. */
  setAside?: ProtectedPath[];
  /** What verification had to itself: a home folder, a view of the files, a network. */
  confined?: ("home" | "files" | "network")[];
  /** Set on an error that verifying the saved work again may settle. */
  isUnchecked?: true;
  /** The `record` of the agent's outcome. */
  record?: unknown;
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
  /** Where a proof is kept, and used again while its inputs are unchanged. */
  proofFolder?: string;
  /**
   * Stops set-up, the proof and every attempt. Each then cleans up and rejects with the signal's
   * reason.
   */
  signal?: AbortSignal;
}
