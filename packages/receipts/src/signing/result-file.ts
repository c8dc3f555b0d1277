import { stat } from "node:fs/promises";
import { InputError } from "@pickled/system/internal";

/** Refuses a result's path that would replace one of the run's inputs, or could not be signed. */
export async function checkResultFile(options: {
  file: string;
  inputs: string[];
  signed: boolean;
}): Promise<void> {
  const { file, inputs, signed } = options;
  const refuse = (why: string): never => {
    throw new InputError({ code: "bad-flag", message: `${file} ${why}. Choose another --output.` });
  };
  const existing = await stat(file).catch(() => undefined);
  if (existing === undefined) return;
  if (existing.isDirectory()) refuse("is a folder");
  if (!existing.isFile())
    return signed ? refuse("is no plain file, so no manifest can stand beside it") : undefined;
  for (const input of inputs) {
    const other = await stat(input).catch(() => undefined);
    if (other?.ino === existing.ino && other.dev === existing.dev)
      refuse("is an input of this run, and would be lost");
  }
}
