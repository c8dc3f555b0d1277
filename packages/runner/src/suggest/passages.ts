import { stripMarkup } from "@pickled/config/internal/starter";
import type { SourceDocument } from "@pickled/scoring";
import {
  assignRoles,
  type CodeBlock,
  type PageRole,
  readDocument,
} from "@pickled/scoring/internal";

/**
 * A stretch of prose, on one line, with its links and emphasis taken out. Code keeps its backticks.
 */
export interface Sentence {
  text: string;
  line: number;
}

/** One section of a page, split into prose and code. */
export interface Passage {
  file: string;
  role: PageRole;
  isCurrent: boolean;
  /** The page's title first, and its own heading last. */
  trail: string[];
  line: number;
  lastLine: number;
  sentences: Sentence[];
  blocks: CodeBlock[];
}

const NOT_PROSE =
  /^\s*(?:#|```|~~~|:::|!!!|\.\. |<\/?[A-Za-z!][^>]*>\s*$|[=~^*+-]{3,}\s*$|import |export )/;
const COMMENT = /^(?:<!--[\s\S]{0,20000}?-->|\{\/\*[\s\S]{0,20000}?\*\/\})/gm;
const STARTS_ITEM = /^\s*(?:[-*+>|]|\d+[.)])\s/;

function splitSentences(lines: Sentence[]): Sentence[] {
  const paragraphs: Sentence[] = [];
  let isOpen = false;
  for (const { text, line } of lines) {
    const last = paragraphs.at(-1);
    const isProse = text.trim() !== "" && !NOT_PROSE.test(text);
    if (isProse && isOpen && last && !STARTS_ITEM.test(text)) last.text += ` ${text}`;
    else if (isProse) paragraphs.push({ text: text.replace(/^\s*(?:[-*+>]|\d+[.)])\s/, ""), line });
    isOpen = isProse;
  }
  return paragraphs.flatMap(({ text, line }) =>
    stripMarkup(text.slice(0, 2000))
      .split(/(?<=[\w`)][.!?])(?<!e\.g\.|i\.e\.)\s+(?=[A-Z`])/)
      .map((sentence) => ({ text: sentence, line })),
  );
}

export function listPassages(documents: SourceDocument[]): Passage[] {
  return assignRoles(documents).flatMap((document) => {
    const { role, sections, codeBlocks } = readDocument(document);
    const shown = document.text.replace(COMMENT, (comment) => comment.replace(/[^\r\n]/g, ""));
    const lines = shown.split(/\r\n?|\n/).map((text, index) => ({ text, line: index + 1 }));
    for (const { firstLine, lineStatuses } of codeBlocks) {
      for (const one of lines.slice(firstLine - 1, firstLine - 1 + lineStatuses.length))
        one.text = "";
    }
    return sections.map(({ trail, firstLine, lastLine, status }) => ({
      file: document.file,
      role,
      isCurrent: role === "current" && status === "current",
      trail: trail.map(stripMarkup),
      line: firstLine,
      lastLine,
      sentences: splitSentences(lines.slice(firstLine - 1, lastLine)),
      blocks: codeBlocks.filter((one) => one.firstLine >= firstLine && one.firstLine <= lastLine),
    }));
  });
}

export const listInlineCode = (text: string): string[] =>
  [...text.matchAll(/`([^`]+)`/g)].map(([, code = ""]) => code);
