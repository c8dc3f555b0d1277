import {
  prepareReceiptFile,
  renderProofs,
  type VerifyOptions,
  verifyBuilds,
} from "@pickled/runner";
import { Exit } from "../exit-codes.ts";
import { deliver, note, print, toJson, useColor } from "../output.ts";
import { openProject } from "../project.ts";
import type { SingleKindArgs } from "./flags.ts";
import { Progress } from "./progress.ts";

/** The body of `build --verify-only`. */
export async function verifyOnly(
  args: SingleKindArgs & Pick<VerifyOptions, "sandbox">,
  signal: AbortSignal,
): Promise<number> {
  const project = await openProject(args.path);
  await prepareReceiptFile({ project, file: args.output });
  const { onEvent } = new Progress({ reportFollows: true });
  const proofs = await verifyBuilds({
    project,
    tasks: args.task,
    sandbox: args.sandbox,
    tags: args.tag,
    onEvent,
    signal,
  });
  if (proofs.length === 0) note("The config declares no builds, so there is nothing to verify.");
  for (const { id, detail } of proofs)
    if (detail) note(`The end of the output that broke "${id}":\n${detail}`);

  const json = toJson({
    builds: proofs.map(({ detail, ...proof }) => (args.verbose ? { ...proof, detail } : proof)),
  });
  print(args.json ? json : renderProofs({ proofs, color: useColor() }));
  if (args.output !== undefined) await deliver(json, args.output);
  return proofs.some(({ status }) => status === "broken") ? Exit.gateFailed : Exit.done;
}
