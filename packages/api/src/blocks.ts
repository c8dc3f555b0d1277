import type { ApiPackage } from "@pickled/scoring";
import type { CodeBlock } from "@pickled/scoring/internal";
import type { Snippet } from "./reader.ts";

const REMOVED_MARK = /\[!code (?:--|error)\]/;
const EXPECTED_ERROR = /@ts-(?:expect-error|ignore)/;

/** A block's code as it would be run: a diff is applied, and a console's prompts are dropped. */
export function toSnippet({ language, text, firstLine, lineStatuses }: CodeBlock): Snippet {
  const lines = text.split("\n");
  const isTaggedDiff = /^(?:diff|patch)\b/.test(language);
  const isDiff = isTaggedDiff || lines.some((line) => /^\+ /.test(line));
  const code = lines.map((line, index) => {
    const isRemoved = line.startsWith("-") && (isDiff || lineStatuses[index] === "old-version");
    if (isRemoved || (isDiff && /^(?:\+\+\+ |@@ |diff --git |index \w+\.\.)/.test(line))) return "";
    if (REMOVED_MARK.test(line) && /^\s*(?:import|const|let|var)\b.*[^{([,]\s*\/\//.test(line)) {
      return "";
    }
    return isDiff ? line.replace(/^\+/, " ") : line;
  });
  return {
    language: isTaggedDiff ? language.replace(/^(?:diff|patch)[-:]?/, "") : language,
    code: code.join("\n"),
    line: firstLine,
  };
}

/** Whether a line of a block is put forward to be followed, and is not a warning or an old way. */
export function isOffered({ text, firstLine, lineStatuses }: CodeBlock, line: number): boolean {
  const index = line - firstLine;
  const { [index - 1]: above = "", [index]: own = "" } = text.split("\n");
  return (
    lineStatuses[index] === "current" && !REMOVED_MARK.test(own) && !EXPECTED_ERROR.test(above)
  );
}

const readLabel = (block: CodeBlock | undefined): string | undefined =>
  /^\s*\/\/ *([\w@/-]+)/.exec(block?.text ?? "")?.[1]?.toLowerCase();

/** In a comparison, one block opens with the product's name and its neighbour with another's. */
export function isOfOtherProduct(blocks: CodeBlock[], at: number, packages: ApiPackage[]): boolean {
  const isOurs = (index: number): boolean =>
    packages.some(({ name }) => name === readLabel(blocks[index]));
  return readLabel(blocks[at]) !== undefined && !isOurs(at) && (isOurs(at - 1) || isOurs(at + 1));
}
