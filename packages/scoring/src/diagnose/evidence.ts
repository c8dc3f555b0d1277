import { blockAt } from "../claim/blocks.ts";
import { ASIDE, CODE } from "../claim/page.ts";
import { cutSentence } from "../claim/prose-stance.ts";
import { wordsAt } from "../claim/words.ts";
import type { OpenDocument } from "../document/read-document.ts";
import { findIndexAt } from "../document/statuses.ts";
import { type Listing, toPlainText } from "../document/structure.ts";
import { pattern } from "../pattern.ts";
import type { Hit } from "./hits.ts";

/**
 * What a line does with a phrase. Code and a reference entry show it, and a sentence advises it.
 * Wording that is not known here only mentions it, so a gap in these rules blames no line.
 */
export type Evidence = "shows" | "advises" | "mentions" | "unclear";

const INSTRUCTS = pattern()`\b(?:us(?:e|ing)|call(?:ing)?|pass(?:ing)?|set(?:ting)?|import|run|add|
  install|invoke|create|define|specify|configure|enable|register|implement|put|write|try|via|should|
  must|can|provides|includes) (?:\S+ ){0,4}$|(?<!starting )\bwith $|\byou (?:can|should|must|need)\b`;
const OPENS_SENTENCE = /^(?:\S+ : )?(?:(?:the|an?|§|and|or|,) )*$/;
const DESCRIBES = /^(?:\S+ ){0,3}(?:can|will|(?!was )[a-z]+s) /;
/** A row or a list item that opens with a name, and goes on to a signature or a description. */
const OPENS_ENTRY = /^\s*(?:\||[-*+] )[\s*[]*`[^`]*$/;
const DESCRIBES_ENTRY = /^[^`]*[(:][^`]+`|^[^`]*`.*?\b[a-z]+ [a-z]+ /i;
const OPENS_FIELD = /^\s*:param (?:\S+ )?$/;
const IS_DATED = /\b(?:was|were|had|fixed|added|removed|v\d+|\d+\.\d+\.\d+)\b/i;
const IS_COMMENT = /(?:^|\s)(?:\/\/+|\/?\*+|#) .*?(?:\b[a-z]+ ){2}/i;
const HOLDS_NO_CODE = /^(?:markdown|md[cx]?|(?:plain)?text|txt|prompt|log|output)\b/i;
const IS_WORD = /^\.?[A-Za-z][a-z]*$/;
/** Words or a figure, and no identifier. */
const IS_CLAIM = /^[^()]* [^()]*$|^\P{L}*\d|^(?:\p{Lu}\p{Ll}*|\p{Lu}+|\p{Lo}+)$/u;

export function findListing({ structure }: OpenDocument, line: number): Listing | undefined {
  const { listings } = structure();
  const listing = listings[findIndexAt(listings, line)];
  return listing && line <= listing.last ? listing : undefined;
}

/** A reference entry's heading is its name, with at most a signature and one more word. */
function isEntry(heading: string): boolean {
  const words = toPlainText(heading).replace(/^#+ |^title: |\(.*\)|\{.*\}/g, "");
  return words.trim().split(" ").length <= 2 && !heading.includes("](http");
}

function isAdvised({ claims }: OpenDocument, { start, end }: Hit): boolean {
  const { page } = claims();
  const block = blockAt(page.blocks, start);
  const { before, after } = cutSentence(
    wordsAt(page, Math.max(start - 200, block?.start ?? 0), start),
    wordsAt(page, end, Math.min(end + 80, block?.end ?? end)),
  );
  return INSTRUCTS.test(before) || (OPENS_SENTENCE.test(before) && DESCRIBES.test(after));
}

/** In a session at a prompt, what is not typed is printed. */
function isOutput({ markdown }: OpenDocument, { first }: Listing, line: number): boolean {
  const read = (at: number): string => markdown.lines[at]?.text.trimStart() ?? "";
  return read(first).startsWith(">>> ") && !/^(?:>>>|\.\.\.)/.test(read(line));
}

export function weighEvidence(document: OpenDocument, hit: Hit): Evidence {
  const { start, end, phrase, heads } = hit;
  const marks = document.claims().page.marks[start] ?? 0;
  const line = document.markdown.lines[hit.line]?.text ?? "";
  const lineStart = document.starts()[hit.line]?.first ?? 0;
  const before = document.text.slice(Math.max(lineStart, start - 200), start);
  const after = line.slice(end - lineStart, end - lineStart + 200);
  if (marks & ASIDE) return /[/=]/.test(phrase) ? "advises" : "unclear";
  // Markup parts the name: "`strict`: fails early" is prose about a value, and no `strict:` key.
  if (!phrase.includes(" ") && /\w.*`/.test(document.text.slice(start, end))) return "unclear";
  // A claim such as "10 seconds" is made wherever it is not denied.
  if (!(marks & CODE) && IS_CLAIM.test(phrase)) return "advises";

  // One plain word names many things: `self.cache`, `src/cache` and "a cache" are not `cache`.
  const isWord = IS_WORD.test(phrase) && !after.startsWith("(");
  const isMarked = /(?:`|^#+ )$/.test(before) && /^(?:`|$)/.test(after);
  if (isWord && /\w[./]\w$/.test(before + phrase.slice(0, phrase.startsWith(".") ? 2 : 1)))
    return "unclear";
  const listing = findListing(document, hit.line);
  if (listing && isOutput(document, listing, hit.line)) return "unclear";
  if (listing && !HOLDS_NO_CODE.test(listing.info) && !IS_COMMENT.test(before)) return "shows";
  if (isWord && !isMarked && (listing || !(marks & CODE))) return "unclear";
  if (!listing) {
    const opensEntry = OPENS_ENTRY.test(before) && DESCRIBES_ENTRY.test(after);
    if (heads ? isEntry(line) : opensEntry || OPENS_FIELD.test(before)) return "shows";
    if (isAdvised(document, hit)) return "advises";
  }
  return IS_DATED.test(line) || (isWord && !isMarked) ? "unclear" : "mentions";
}
