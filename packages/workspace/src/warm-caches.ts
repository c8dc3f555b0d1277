import { basename, dirname, join } from "node:path";
import { isToolData } from "./files/paths.ts";
import type { BuildInputs } from "./inputs.ts";
import { runLine } from "./isolation/launch.ts";
import type { WorkspacePool } from "./workspace-pool.ts";

/** These download and compile what the tests need, and run none of them. */
const TOOLCHAINS = [
  { program: "go", manifest: "go.mod", line: "go test -exec=true ./..." },
  { program: "cargo", manifest: "Cargo.toml", line: "cargo fetch" },
];

/**
 * Go and Cargo keep packages in the home folder, where no attempt's download lasts. So the user's
 * own caches are filled once, from the untouched fixture. A failure here only costs time later.
 */
export async function warmCaches(
  inputs: BuildInputs,
  pool: WorkspacePool,
  programs: Set<string>,
): Promise<void> {
  const { fixture, build, env, signal } = inputs;
  for (const { program, manifest, line } of TOOLCHAINS) {
    const path = [...fixture.tree.keys()].find(
      (each) => basename(each) === manifest && !isToolData(each),
    );
    if (!programs.has(program) || path === undefined) continue;
    const workspace = await pool.take();
    const slot = { ...workspace.slot, workspace: join(workspace.slot.workspace, dirname(path)) };
    await runLine({ line, timeout: build.workspace.timeout, slot, env, signal });
    pool.giveBack(workspace);
  }
}
