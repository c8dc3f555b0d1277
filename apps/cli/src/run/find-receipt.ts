import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { type Receipt, readReceipt } from "@pickled/receipts";
import { isRunId } from "@pickled/receipts/journal";
import { projectFolder } from "../project.ts";

/** The receipt in a file or, where no file has that name, of the run with that id or of the `latest` one. */
export async function findReceipt(
  name: string,
  projectPath: string,
  accept?: (receipt: Receipt) => boolean,
): Promise<Receipt> {
  if (existsSync(name) || (name !== "latest" && !isRunId(name))) return readReceipt({ path: name });
  const { readRun } = await import("@pickled/runner/internal");
  const projectDir = await projectFolder(projectPath);
  const config = resolve(projectPath) === projectDir ? undefined : basename(projectPath);
  return readRun({ projectDir, id: name, config, accept });
}
