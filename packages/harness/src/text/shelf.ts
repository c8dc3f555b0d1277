import type { TraceDocument } from "../types.ts";
import { findAll } from "./find-all.ts";
import { blank, type Piece, toPiece, urlKey, withoutCode } from "./prose.ts";
import { memoize, splitWords } from "./words.ts";

const LABEL = "(?:sources?|doc(?:ument)?s?|refs?|references?|passages?|chunks?|cite|citation)";
const MARKER = new RegExp(
  "\\[([^[\\]\\n]{1,200})\\](?:\\(([^\\s()]{1,2000})\\))?|【([^【】\\n]{1,200})】|" +
    `\\((${LABEL}(?::|[ _-]?#?\\d)[^()\\n]{0,200})\\)`,
  "gi",
);
const LEADING_LABEL = new RegExp(`^${LABEL}(?:: ?| (?=\\S)|[_-]?(?=#?\\d))#?`, "i");
const LOCATOR = /^(?:pp?\.|pages?|§|sec(?:tion|\.)|para(?:graph|\.)|lines?) ?\d/i;

interface Citation extends Piece {
  /** Each document that it names. */
  targets: string[];
}

const nameKey = (name: string): string =>
  /^\d{1,9}$/.test(name) ? name : splitWords(name.replace(/(\p{L})(\d)/gu, "$1 $2")).join(" ");

/** What the retrieved documents can be called, each with the message after which it was there. */
export class Shelf {
  private readonly names = new Map<string, number>();
  private readonly idPrefixes = new Set<string>();
  readonly knownAfter = memoize((target) => this.lookUp(target));
  readonly citationsIn = memoize((answer) => this.findCitations(answer));

  constructor(documents: TraceDocument[]) {
    const hasNumberIds = documents.some(({ id = "" }) => /^\d{1,2}$/.test(id));
    for (const [index, { id, title, url, after_message: after = -1 }] of documents.entries()) {
      const names = [
        id,
        title,
        id?.split("/").at(-1),
        url && urlKey(url),
        url && urlKey(url).split("/").at(-1),
      ];
      // [2] is the second document, unless the ids are such numbers themselves.
      if (!hasNumberIds) names.push(String(index + 1));
      for (const name of names) {
        if (!name) continue;
        const key = nameKey(name);
        this.names.set(key, Math.min(after, this.names.get(key) ?? Infinity));
      }
      const prefix = /^(\p{L}{1,30})(?:[-_:/]|\d)/u.exec(id ?? "")?.[1];
      if (prefix) this.idPrefixes.add(prefix.toLowerCase());
    }
  }

  private lookUp(target: string): number {
    const bare = target.replace(LEADING_LABEL, "");
    // With ids such as doc-7, "doc-2" is an id and no position.
    const isOwnId =
      /^\S+$/.test(target) && this.idPrefixes.has(nameKey(target).split(" ")[0] ?? "");
    const forms =
      isOwnId && /^\d+$/.test(bare) ? [target] : [target, bare, bare.replace(/[#†].*|:\d+$/, "")];
    return Math.min(...forms.map((form) => this.names.get(nameKey(urlKey(form))) ?? Infinity));
  }

  /** Brackets also hold asides, dates and edits to quotations, which cite nothing. */
  isCitation(target: string): boolean {
    if (
      this.knownAfter(target) !== Infinity ||
      LEADING_LABEL.test(target) ||
      /^\d{1,3}(†|$)/.test(target)
    )
      return true;
    if (/\s/.test(target)) return false;
    const prefix = /^(\p{L}+)[-_:/]/u.exec(target)?.[1]?.toLowerCase() ?? "";
    return (
      this.idPrefixes.has(prefix) || /^\p{L}[\w-]*\d|\.(md|mdx|pdf|txt|html?|docx?)$/iu.test(target)
    );
  }

  private findCitations(answer: string): Citation[] {
    const citations: Citation[] = [];
    for (const match of findAll(withoutCode(answer), MARKER)) {
      const [, square, link, lenticular, round] = match;
      const inner = (square ?? lenticular ?? round ?? "").replace(/^[\^@#]/, "").trim();
      const isWhole = link !== undefined || this.knownAfter(inner) !== Infinity;
      const parts = isWhole ? [inner] : inner.split(/[,;]| and |(?<=^\d{1,3}) ?[-–] ?(?=\d{1,3}$)/);
      const targets = parts
        .map((part) => part.trim())
        .filter((part) => part !== "" && !LOCATOR.test(part));
      if (link !== undefined && /^https?:/i.test(link))
        citations.push({ ...toPiece(match), targets: [link] });
      else if (
        targets.length > 0 &&
        (LEADING_LABEL.test(inner) || targets.every((part) => this.isCitation(part)))
      ) {
        citations.push(Object.assign(toPiece(match), { targets }));
      }
    }
    return citations;
  }

  /**
   * The answer with its citation marks blanked, since their numbers and names are no claims. Links
   * stay.
   */
  withoutCitations(answer: string): string {
    let result = "";
    for (const { start, end, targets } of this.citationsIn(answer)) {
      const link = targets.find((target) => /^https?:/i.test(target)) ?? "";
      const mark = answer.slice(start, end);
      result +=
        answer.slice(result.length, start) +
        (link ? blank(mark, /^\[\^?\d+\]/g) : " ".repeat(mark.length));
    }
    return result + answer.slice(result.length);
  }
}
