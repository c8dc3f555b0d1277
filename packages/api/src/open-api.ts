import type { ApiEvidence, SourceDocument } from "@pickled/scoring";
import { type DocumentOutline, readDocument } from "@pickled/scoring/internal";
import { isOffered, isOfOtherProduct, toSnippet } from "./blocks.ts";
import { listOwnedFindings, type ReadBlock } from "./disowned.ts";
import { describesOtherRelease, setsAside } from "./other-release.ts";
import type { ApiReader, OpenApiOptions } from "./reader.ts";

/** The most code that one answer or page may hold, in characters. */
const MAX_CODE = 2 ** 18;

/** A product's API, ready to read any number of texts. */
export interface Api extends Pick<ApiReader, "packages" | "listDeprecations"> {
  /** Reads the code blocks of an answer in Markdown. */
  checkAnswer(options: { answer: string }): ApiEvidence;
  /** Reads those of a page of docs. One that describes the past has no findings. */
  checkPage(page: SourceDocument): ApiEvidence;
}

/** `findSection` is for a page, whose sections each tell of their own examples. */
function readBlocks(
  reader: ApiReader,
  { codeBlocks }: DocumentOutline,
  text: string,
  findSection?: (line: number) => string,
): ApiEvidence {
  const evidence: ApiEvidence = { usesProduct: false, findings: [] };
  if (codeBlocks.length === 0) return evidence;
  const size = codeBlocks.reduce((sum, block) => sum + block.text.length, 0);
  const snippets = codeBlocks.map((one) => ({
    ...toSnippet(one),
    prose: findSection?.(one.firstLine),
  }));
  const readings =
    size > MAX_CODE ? "too-large" : reader.read({ snippets, text, isOneProgram: !findSection });
  if (!Array.isArray(readings)) return { ...evidence, unread: readings };
  const lines = text.split(/\r\n?|\n/);
  const blocks = codeBlocks.map((block, index): ReadBlock => {
    const { uses = [], findings = [], isScript = false } = readings[index] ?? {};
    evidence.usesProduct ||= uses.some((line) => isOffered(block, line));
    const above = lines.slice(Math.max(0, block.firstLine - 4), Math.max(0, block.firstLine - 2));
    const isAside =
      isOfOtherProduct(codeBlocks, index, reader.packages) ||
      setsAside(above.findLast((line) => line.trim()) ?? "", reader.packages);
    const offered = findings.filter(({ line }) => !isAside && isOffered(block, line));
    return { ...block, isScript, findings: offered };
  });
  const findings = findSection
    ? blocks.flatMap((block) => block.findings)
    : listOwnedFindings(lines, blocks, reader.packages);
  const once = new Map(findings.map((one) => [`${one.line} ${one.name}`, one]));
  return { ...evidence, findings: [...once.values()].sort((a, b) => a.line - b.line) };
}

function checkPage(reader: ApiReader, page: SourceDocument): ApiEvidence {
  const outline = readDocument(page);
  if (outline.role === "historical") return { usesProduct: false, findings: [] };
  const lines = page.text.split(/\r\n?|\n/);
  const texts = outline.sections.map((one) =>
    lines.slice(one.firstLine - 1, one.lastLine).join("\n"),
  );
  const findSection = (line: number): string =>
    texts[outline.sections.findIndex((one) => one.firstLine <= line && line <= one.lastLine)] ??
    page.text;
  const evidence = readBlocks(reader, outline, page.text, findSection);
  const findings = evidence.findings.filter(
    ({ line, problem }) =>
      problem !== "unknown" || !describesOtherRelease(findSection(line), reader.packages),
  );
  return { ...evidence, findings };
}

/** Loads a product's types. A package that is missing, has none or is not built is refused. */
export async function openApi(options: OpenApiOptions): Promise<Api> {
  const { openReader } = await import("./typescript/reader.ts");
  const reader = openReader(options);
  return {
    packages: reader.packages,
    listDeprecations: reader.listDeprecations,
    checkAnswer: ({ answer }) => readBlocks(reader, readDocument({ text: answer }), answer),
    checkPage: (page) => checkPage(reader, page),
  };
}
