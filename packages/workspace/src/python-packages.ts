import { basename } from "node:path";
import { asRecord } from "@pickled/system/internal";
import { parse as parseToml } from "smol-toml";
import { pythonPackagesFolder } from "./evidence/recorders.ts";
import { isToolData } from "./files/paths.ts";
import { type Installation, installForPython, NO_ANSWER } from "./registry.ts";
import type { Doubt } from "./reinstall.ts";
import { readNewText } from "./work.ts";

/** A name from the registry, with extras and versions. No path, address or option matches. */
const REQUIREMENT =
  /^[A-Za-z\d][\w.-]*(?<!\.whl|\.zip|\.gz)(\[[\w, -]+\])? *([<>=!~][<>=!~\w.*, ]+)?$/;

function listRequirements(path: string, text = ""): string[] {
  if (/^requirements.*\.txt$/.test(basename(path))) return text.split("\n");
  if (basename(path) !== "pyproject.toml") return [];
  try {
    const { dependencies } = asRecord(parseToml(text).project);
    return Array.isArray(dependencies) ? dependencies.map(String) : [];
  } catch {
    return [];
  }
}

/**
 * With no venv in the workspace, what the agent installed went with its home folder. So the
 * requirements that it declared are installed from the registry, behind all that Python has.
 */
export async function installRequirements(options: Installation): Promise<Doubt[]> {
  const { work, workspace } = options;
  const { slot, snapshot } = workspace;
  const added = work.changes.flatMap((change) => {
    const { path, before } = change;
    if (!/\.(txt|toml)$/.test(path) || isToolData(path)) return [];
    const old = listRequirements(path, before?.text);
    return listRequirements(path, readNewText(work, change))
      .filter((line) => !old.includes(line))
      .map((line) => line.replace(/[#;].*/, "").trim());
  });
  const hasVenv = (): boolean => [...snapshot.keys()].some((path) => path.endsWith("/pyvenv.cfg"));
  const wanted = added.filter((line) => REQUIREMENT.test(line));
  if (wanted.length === 0 || hasVenv()) return [];
  const install = ["python3", "-m", "pip", "install", "--retries=1"];
  const command = [...install, "--target", pythonPackagesFolder(slot), ...wanted];
  const { exitCode, stderr } = await installForPython(options, command);
  const isDown = exitCode !== 0 && NO_ANSWER.test(stderr);
  return isDown ? wanted.map((name) => ({ name, status: "failed" })) : [];
}
