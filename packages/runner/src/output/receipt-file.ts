import type { Project } from "@pickled/config";
import { type Receipt, renderReceipt } from "@pickled/receipts";
import { checkOutput, writeFileAtomic } from "@pickled/system/internal";
import type { Emit } from "../redactor.ts";
import { PICKLED_VERSION as version } from "../version.ts";

/** Where a receipt goes, and how. */
export interface ReceiptFileOptions {
  /** With none, only a signed receipt is saved, as `questions.result.json` or the like. */
  file?: string;
  /** Keeps the evidence. Without it, the file is CI-safe. */
  verbose?: boolean;
  /** The path of a private key, with which a manifest beside the receipt is signed. */
  signingKey?: string;
  /** No file that this project reads may be replaced. */
  project?: Project;
  /** Nor may any of these. */
  inputs?: (string | undefined)[];
  onEvent?: Emit;
}

export type SaveReceipt = (receipt: Receipt) => Promise<void>;

/** A plan or a shard has its own name, so that it never replaces a whole run's receipt. */
function nameReceipt({ kind, status, plan: { shard } }: Receipt): string {
  const part = shard ? `.shard-${shard.index}-of-${shard.count}` : "";
  return `${kind}${part}.${status === "planned" ? "plan" : "result"}.json`;
}

async function listProjectInputs(known: Project | undefined, path: string): Promise<string[]> {
  const { loadProject } = await import("@pickled/config");
  // Receipts can be shown, merged and compared where there is no project.
  const project = known ?? (await loadProject({ path, env: process.env }).catch(() => undefined));
  return project ? (await import("./run-inputs.ts")).listRunInputs(project) : [];
}

/**
 * Refuses a path that cannot be written, or that is one of the run's inputs. With no `project`, the
 * inputs are those of any project at `projectPath`.
 */
export function checkRunOutput(
  path: string,
  options: ReceiptFileOptions,
  projectPath = ".",
): Promise<void> {
  const { project, signingKey, inputs = [] } = options;
  return checkOutput({
    path,
    isSigned: signingKey !== undefined && path === options.file,
    inputs: async () => [
      ...inputs,
      ...(signingKey === undefined ? [] : [signingKey, `${signingKey}.pub`]),
      ...(await listProjectInputs(project, projectPath)),
    ],
  });
}

export async function prepareReceiptFile(options: ReceiptFileOptions): Promise<SaveReceipt> {
  const { file, verbose, signingKey, onEvent } = options;
  async function save(receipt: Receipt, path: string): Promise<string> {
    const content = await renderReceipt({ receipt, format: "json", verbose });
    await writeFileAtomic({ path, content });
    return content;
  }
  if (file !== undefined) await checkRunOutput(file, options);
  if (signingKey === undefined) {
    return async (receipt) => {
      if (file !== undefined) await save(receipt, file);
    };
  }

  const signing = await import("@pickled/receipts/signing");
  const key = await signing.loadSigningKey({ path: signingKey });
  await checkRunOutput(signing.locateManifest({ file: file ?? "result.json" }), options);
  return async (receipt) => {
    const path = file ?? nameReceipt(receipt);
    if (file === undefined) await checkRunOutput(path, options);
    const content = await save(receipt, path);
    if (file === undefined) onEvent?.({ type: "notice", message: `Receipt: ${path}` });
    const manifest = await signing.signReceipt({ key, receipt, file: path, content, version });
    onEvent?.({ type: "notice", message: `Signed manifest: ${manifest}` });
  };
}
