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
  /** Whether it is set apart as a path that is there now, and not as an argument or an example. */
  isStated: boolean;
  /** Whether the file gives it as an example, as a thing to make, or as another's. */
  isOffered?: boolean;
  /** Whether the text calls it a folder, or a command reads it, so that it is surely a path. */
  isCertain?: boolean;
  /** Where it stands, unless that is a code span of its own. */
  within?: "prose" | "command";
}

const MAX_LENGTH = 240;
const WORD = /[^\s"'`(),;=|]+/g;
/** A line number, or a symbol as Rust, pytest or Go would add it. */
const LOCATION_SUFFIX =
  /(?:::.*|[:#][\w:,.()-]*|(?<=\/[a-z\d_]+)(?:\.[A-Z]\w*[a-z]\w*)+(?:\(\))?|\(\))$/;
const PLACEHOLDER_PART = /[<>$%…]|\.{3}|\{[^,]*\}/;
const PATH_CHARACTERS = /^(?![/~@-])[\p{L}\p{M}\p{N}_.+@/*[\](){},-]+$/u;
/** A flag, at the end of a command so far, whose value is a file that must be there. */
const READS_FILE = new RegExp(
  String.raw`(?:\b(?:compose|docker build|make|kubectl (?:apply|create)|helm \w+)\b[^|` +
    String.raw`;&]* (?:-f|--file)|\bpip3? install\b[^|;&]* -r|\btsc\b[^|;&]* (?:-p|--project)|` +
    " --config)[ =]$",
);
/** Commands that name a path in order to make or remove it. */
const MAKES_PATHS = /(?:^|\s)(?:mkdir|touch|rm|mv|cp|tee|git|curl|wget|-o|--out\S*|>+)(?:\s|=|$)/;

function toMention(span: Span, isSetApart: boolean): Mention[] {
  const { text: ref, line } = span;
  if (ref.length > MAX_LENGTH || ref.includes("://")) return [];
  const parts = ref.normalize().replace(LOCATION_SUFFIX, "").split("/");
  const firstPlaceholder = parts.findIndex((part) => PLACEHOLDER_PART.test(part));
  const path =
    firstPlaceholder === -1 ? parts.join("/") : `${parts.slice(0, firstPlaceholder).join("/")}/`;
  if (!PATH_CHARACTERS.test(path) || !/[\p{L}\p{N}]/u.test(path)) return [];
  if (!path.includes("/") && !FILE_ENDING.test(path)) return [];
  const isOffered = saysUnmade(span);
  return [
    { ref, path, line, isOffered, isStated: isSetApart && !isOffered && firstPlaceholder < 0 },
  ];
}

function findPathWords(span: Span, isStated: (word: Span) => boolean): Mention[] {
  return [...findWords(span, WORD)]
    .filter(
      (word) => word.text.length <= MAX_LENGTH && /\/|\.\w/.test(word.text) && !saysAbsent(word),
    )
    .flatMap((word) =>
      toMention({ ...word, text: word.text.replace(/(?<=[^./])[.:!?]+$/, "") }, isStated(word)).map(
        (mention) => ({ ...mention, isCertain: READS_FILE.test(word.before) }),
      ),
    );
}

/** A command's script and the files that its flags read must exist; the rest may be examples. */
function findCommandMentions(span: Span): Mention[] {
  if (MAKES_PATHS.test(span.text) || saysAbsent(span)) return [];
  const script = /^(?:(?:node|tsx|bun|python3?|bash|sh|source) )?(\S+)/.exec(span.text)?.[1];
  const isOffered = saysUnmade(span);
  const isStated = ({ text, before }: Span): boolean =>
    (text === script || READS_FILE.test(before)) && !isOffered;
  // A lone name in a block is as likely a line of a diagram or of a program's output.
  return findPathWords({ ...span, before: "", after: "" }, isStated)
    .filter(
      ({ path, isCertain }) =>
        isCertain || /\/./.test(path) || (span.text !== path && path.includes("/")),
    )
    .map((one) => ({ ...one, isOffered, within: "command" }));
}

/** Prose states a path only by a file's whole name, with its folder. */
function findProseMentions(span: Span): Mention[] {
  const mentions = findPathWords(span, (word) =>
    FILE_ENDING.test(word.text.replace(/[.:!?]+$/, "")),
  ).map((one): Mention => ({ ...one, within: "prose" }));
  // A run of bare names lists kinds of file, as in "It reads AGENTS.md, CLAUDE.md or RULES.md".
  const withFolder = mentions.filter(({ path }) => path.includes("/"));
  return mentions.length - withFolder.length > 2 ? withFolder : mentions;
}

function findCodeMentions(span: Span): Mention[] {
  if (/\s/.test(span.text)) return findCommandMentions(span);
  if (!/[/.]/.test(span.text) || saysAbsent(span)) return [];
  const isCertain =
    /^ (?:sub)?(?:director|folder)/i.test(span.after) ||
    /(?:directory|folder) $/i.test(span.before);
  return toMention(span, true).map((one) => ({
    ...one,
    isCertain: isCertain && one.path.includes("/"),
  }));
}

export function findMentions(markdown: Markdown): Mention[] {
  const commands = listShellLines(markdown).filter(({ text }) => !/[│├└]/.test(text));
  const mentions = [
    ...markdown.codeSpans.flatMap(findCodeMentions),
    ...commands.flatMap(findCommandMentions),
    ...markdown.prose.flatMap(findProseMentions),
  ];
  // What one line tells the reader to make, or offers as an example, the others may speak of.
  const unmade = new Set([
    ...markdown.codeSpans.filter(saysUnmade).map(({ text }) => text),
    ...commands.flatMap(({ text }) => (MAKES_PATHS.test(text) ? (text.match(WORD) ?? []) : [])),
  ]);
  return mentions.map((one) =>
    unmade.has(one.ref) ? { ...one, isStated: false, isOffered: true } : one,
  );
}
