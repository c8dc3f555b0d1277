import { findWords, listShellLines, type Markdown, type Span } from "../markdown/parse.ts";
import { FILE_ENDING } from "./names.ts";
import { saysAbsent, saysUnmade } from "./wording.ts";

/** Something in the text that may be a path in the repository. */
export interface Mention {
  /** As written. */
  ref: string;
  /** Without a line number, a symbol's name or a placeholder at its end. */
  path: string;
  line: number;
  /** Whether it is set apart as a path that is there now, and not as prose, an argument or an example. */
  isStated: boolean;
}

const MAX_LENGTH = 240;
const WORD = /[^\s"'`(),;=|]+/g;
const LOCATION_SUFFIX = /(?:::.*|[:#][\w:,.()-]*|\(\))$/;
const PLACEHOLDER_PART = /[<>$%…]|\.{3}|\{[^,]*\}/;
const PATH_CHARACTERS = /^(?![/~@-])[\p{L}\p{M}\p{N}_.+@/*[\](){},-]+$/u;
/** Commands that name a path in order to make or remove it. */
const MAKES_PATHS = /(?:^|\s)(?:mkdir|touch|rm|mv|cp|tee|git|curl|wget|-o|--out\S*|>+)(?:\s|=|$)/;

function toMention({ text: ref, line }: Pick<Span, "text" | "line">, isStated: boolean): Mention[] {
  if (ref.length > MAX_LENGTH || ref.includes("://")) return [];
  const parts = ref.normalize().replace(LOCATION_SUFFIX, "").split("/");
  const firstPlaceholder = parts.findIndex((part) => PLACEHOLDER_PART.test(part));
  const path =
    firstPlaceholder === -1 ? parts.join("/") : `${parts.slice(0, firstPlaceholder).join("/")}/`;
  if (!PATH_CHARACTERS.test(path) || !/[\p{L}\p{N}]/u.test(path)) return [];
  if (!path.includes("/") && !FILE_ENDING.test(path)) return [];
  return [{ ref, path, line, isStated: isStated && firstPlaceholder === -1 }];
}

function findPathWords(span: Span): Mention[] {
  return [...findWords(span, WORD)]
    .filter(
      (word) => word.text.length <= MAX_LENGTH && word.text.includes("/") && !saysAbsent(word),
    )
    .flatMap(({ text, line }) =>
      toMention({ text: text.replace(/(?<=[^./])[.:!?]+$/, ""), line }, false),
    );
}

/** The script that a command runs is stated to exist; its arguments may be examples. */
function findCommandMentions(span: Span, isStated: boolean): Mention[] {
  if (MAKES_PATHS.test(span.text)) return [];
  const script = /^(?:(?:node|tsx|bun|python3?|bash|sh|source) )?(\S+)/.exec(span.text)?.[1];
  return findPathWords(span).map((mention) => ({
    ...mention,
    isStated: isStated && mention.ref === script,
  }));
}

export function findMentions(markdown: Markdown): Mention[] {
  const inCode = markdown.codeSpans.flatMap((span) => {
    if (!/[/.]/.test(span.text) || saysAbsent(span)) return [];
    const isStated = !saysUnmade(span);
    return /\s/.test(span.text) ? findCommandMentions(span, isStated) : toMention(span, isStated);
  });
  const inShell = listShellLines(markdown)
    .filter(({ text }) => !/[│├└]/.test(text))
    .flatMap((line) => findCommandMentions({ ...line, before: "", after: "" }, true));
  return [...inCode, ...inShell, ...markdown.prose.flatMap(findPathWords)];
}
