import type { ReadOptions, Snippet, SnippetReading } from "../reader.ts";
import { isInCommonJs } from "./bindings.ts";
import { findMentionedPaths, mayBeMistaken } from "./borrowed.ts";
import { checkFile, type FileCheck } from "./check-file.ts";
import { type BoundFile, findLine } from "./compiler.ts";
import type { Product } from "./product.ts";
import { Proof } from "./proof.ts";
import { type Remark, toFinding } from "./remarks.ts";
import { Scope } from "./scope.ts";
import { parseScript, parseSnippet } from "./snippets.ts";

interface ReadSnippetsOptions extends ReadOptions {
  product: Product;
  prelude: string;
  isInScripts: (remark: Remark) => boolean;
}

/** Each is weighed against the whole text, so a text with more is left unread. */
const MAX_UNKNOWN = 500;

const countUnknown = ({ remarks }: FileCheck): number =>
  remarks.filter(({ problem }) => problem === "unknown").length;

/** Of two readings that fit as well, only what both find is sure. */
const keepShared = (one: FileCheck, other: FileCheck): FileCheck => ({
  ...one,
  remarks: one.remarks.filter(({ node }) => other.remarks.some((it) => it.node.end === node.end)),
});

/** Reads the snippets of one text in order, each in the way that fits the product best. */
export function readSnippets({
  product,
  snippets,
  text,
  isInScripts,
  ...options
}: ReadSnippetsOptions): SnippetReading[] | "too-large" {
  const scope = new Scope();
  const prelude = parseScript(options.prelude);
  scope.add(prelude);
  const files: BoundFile[] = [prelude];
  let paths: string[] | undefined;

  function checkBestFit(snippet: Snippet, file: BoundFile): FileCheck {
    scope.lend(file);
    let best = { file, check: checkFile(product, file) };
    if (countUnknown(best.check) > 0) {
      paths ??= findMentionedPaths(product, text);
      for (const bindings of scope.listAlternatives(product, file, paths)) {
        const again = parseSnippet(snippet) as BoundFile;
        scope.lend(again, bindings);
        const check = checkFile(product, again);
        const gain = countUnknown(best.check) - countUnknown(check);
        if (gain < 0 || check.uses.length < best.check.uses.length) continue;
        if (gain > 0) best = { file: again, check };
        else best.check = keepShared(best.check, check);
      }
    }
    scope.add(best.file);
    files.push(best.file);
    return best.check;
  }

  const checks = snippets.map((snippet) => {
    const file = parseSnippet(snippet);
    return file && checkBestFit(snippet, file);
  });
  if (checks.reduce((sum, one) => sum + (one ? countUnknown(one) : 0), 0) > MAX_UNKNOWN) {
    return "too-large";
  }
  const proof = new Proof(product, files, options.isOneProgram);
  return snippets.map((snippet, index) => {
    const { uses = [], remarks = [] } = checks[index] ?? {};
    const findings = remarks
      .filter((one) => proof.holds(one, snippet.prose ?? text))
      .filter((one) => !mayBeMistaken(product, one, text) && !isInScripts(one))
      .filter((one) => !isInCommonJs(product, one))
      .map((one) => toFinding(one, snippet.line));
    const isScript = checks[index] !== undefined;
    return { isScript, uses: uses.map((node) => snippet.line + findLine(node)), findings };
  });
}
