import { once } from "../memoize.ts";
import { pattern } from "../pattern.ts";
import type { Folded } from "./fold.ts";
import { type Needle, UNITS } from "./needles.ts";
import { ASIDE, CODE, type Page } from "./page.ts";

/** Scripts that put no space between words have no token to be inside of. */
const UNSPACED =
  "\\p{sc=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}";
const WORD = `(?![${UNSPACED}])[\\p{L}\\p{N}]`;
const findWordCharacter = once(() => new RegExp(`^${WORD}`, "u"));
export const isWord = (character: string | undefined): boolean =>
  character !== undefined &&
  (character < "\x80" ? /[a-z\d]/i : findWordCharacter()).test(character);

const UNIT = new RegExp(`^(?:${UNITS})(?![a-z\\d])`);
/** "Redis-backed" still speaks of Redis, where "react-native" is another name than "react". */
const DESCRIBING_SUFFIX =
  /^-(?:[a-z]{2,}ed|style|compatible|compliant|only|specific|aware|ready|first|driven|free)\b/;
const FILE_NAME = pattern()`(?:^|[ /])\.[a-z]+$|\w\.(?:json|ya?ml|toml|ini|conf|env|lock|md|txt|
  [cm]?[jt]sx?|py|com|org|io|dev)$`;
const ENDS_IN_VERSION = /(?:\d\.\d+|\bv\d+|@\d+|\b(?:version|node|python|java|go) \d+)$/;
const REACH = 24;

/** A needle where it stands: the folded text on each side, and the same as it was written. */
interface Site {
  needle: Needle;
  left: string;
  right: string;
  writtenLeft: string;
  written: string;
  writtenRight: string;
  /** What follows is in code. */
  codeFollows: boolean;
}

function joinsLeft({ needle: { text, phrase }, left, writtenLeft, written }: Site): boolean {
  const [previous, earlier] = [left.at(-1), left.at(-2)];
  if (/^["'‘“]/.test(phrase) && /[\w/@.-]$/.test(writtenLeft)) return true;
  if (text.startsWith("n't")) return false;
  if (text.startsWith("-")) return previous === "-" || isWord(previous);
  if (text.startsWith(".env")) return isWord(previous);
  if (!isWord(text[0]) && text[0] !== "_") return false;
  const digit = /^\d/.test(text);
  if (isWord(previous)) return !(digit && previous === "v" && !isWord(earlier));
  if (previous === "_") return isWord(earlier) || earlier === "_" || /^[a-z]/i.test(phrase);
  if (previous === ".")
    return digit
      ? /\d/.test(earlier ?? "")
      : isWord(earlier) && /^[\w-]+\.\w+$/.test(text) && FILE_NAME.test(text);
  if (previous === ",")
    return (
      digit &&
      /\d,$/.test(writtenLeft) &&
      /^\d{3}(?: [a-z]|$)/.test(text) &&
      !/[[(=:]\d+,$/.test(left)
    );
  if (previous !== "-" || !isWord(earlier)) return false;
  // HMAC-SHA256 names SHA256.
  return !(/(?:^|[^\w-])(?!NON)[A-Z]{3,}-$/.test(writtenLeft) && /^[A-Z]{3}/.test(written));
}

function numberGoesOn({ needle: { text, phrase }, right, writtenRight }: Site): boolean {
  if (/^\.\d/.test(right))
    return !ENDS_IN_VERSION.test(text) && !/^\p{Lu}[\p{L}.]* \d+$/u.test(phrase);
  if (/^-(?:\d|alpha|beta|rc|pre|canary|dev)/.test(right)) return true;
  if (/^-[a-z]/.test(right))
    return (
      /[a-z]-?[\d.]+$/.test(text) &&
      !/[:@]|\bv\d/.test(text) &&
      !DESCRIBING_SUFFIX.test(right) &&
      !/^-[A-Z]{3}/.test(writtenRight)
    );
  if (/^,\d{3}(?!\d)/.test(writtenRight) && /(?:^| )\d{1,3}$/.test(text)) return true;
  return /^_\w/.test(right) || (isWord(right[0]) && !UNIT.test(right));
}

/**
 * A bare number as a list's marker, a step, a footnote, or a part of a time, a fraction or a link.
 */
function isAnotherNumber({ needle, writtenLeft, writtenRight }: Site, mark: number): boolean {
  if (!/^\d/.test(needle.text)) return false;
  if (/(?:^|[^\w.:])\d{1,2}[:/]$|\d_$/.test(writtenLeft)) return true;
  if (!/^\d+$/.test(needle.text)) return false;
  const opensLine = /(?:^|\n)[\s#*>(]*$/.test(writtenLeft) && !(mark & CODE);
  return (
    (Boolean(mark & ASIDE) && !writtenLeft.endsWith(":")) ||
    (opensLine && /^[.)]\**[ \t]+\S/.test(writtenRight) && needle.text.length <= 2) ||
    /(?:\b(?:step|figure|line) |\bv|\[\^|\w ?\[(?=$))$/i.test(
      writtenLeft.replace(/\[$/, mark & CODE ? "" : "["),
    ) ||
    (needle.text.length <= 2 && /^(?:[:/]\d|\.x\b)/.test(writtenRight))
  );
}

function joinsRight(site: Site): boolean {
  const { needle, right, written, writtenRight, codeFollows } = site;
  const { text, phrase } = needle;
  if (/["'’”]$/.test(phrase) && /^(?:\w|[-/.:@]\w)/.test(writtenRight)) return true;
  if (!isWord(text.at(-1))) return false;
  if (/\d$/.test(text)) return numberGoesOn(site);
  if (isWord(right[0]) || /^_+[^\W_]|^\+\+|^#(?!\w)/.test(right)) return true;
  if (right[0] === "-" && isWord(right[1]) && !writtenRight.startsWith("—")) {
    const acronyms = /[A-Z]{3}$/.test(written) && /^-[A-Z\d]{3}/.test(writtenRight);
    return !acronyms && (codeFollows || /^-|[@/]/.test(text) || !DESCRIBING_SUFFIX.test(right));
  }
  if (/^\.[a-z]/.test(writtenRight))
    return FILE_NAME.test(text) && !text.endsWith(".env") ? true : /(?:^|[ /])\.env$/.test(text);
  if (/^:[a-z]/.test(writtenRight)) return /\brun \S+$/.test(text);
  return /^\/[\w{:]/.test(writtenRight) && /^(?:get|post|put|patch|delete) \//.test(text);
}

/**
 * Where a needle found at `start` ends as a whole token, any plural or tense ending included.
 * Nothing where it is only a part of a longer name or number.
 */
export function tokenEnd(
  page: Page,
  folded: Folded,
  needle: Needle,
  start: number,
): number | undefined {
  let end = start + needle.text.length;
  const codeAt = (at: number): boolean =>
    Boolean((page.marks[folded.offsets[at] ?? -1] ?? 0) & CODE);
  if (needle.isInflected && codeAt(start)) return undefined;
  if (needle.endings && isWord(folded.text[end]) && !codeAt(end)) {
    const from = folded.offsets[end] as number;
    end += needle.endings.exec(page.text.slice(from, from + REACH))?.[0].length ?? 0;
  }
  const [first, last] = [folded.offsets[start] as number, (folded.offsets[end - 1] as number) + 1];
  const site: Site = {
    needle,
    left: folded.text.slice(Math.max(0, start - REACH), start),
    right: folded.text.slice(end, end + REACH),
    writtenLeft: page.text.slice(Math.max(0, first - REACH), first),
    written: page.text.slice(first, last),
    writtenRight: page.text.slice(last, last + REACH),
    codeFollows: codeAt(end),
  };
  return isAnotherNumber(site, page.marks[first] ?? 0) || joinsLeft(site) || joinsRight(site)
    ? undefined
    : end;
}
