import type { Deprecation } from "@pickled/api";
import { listInlineCode, type Passage } from "./passages.ts";

/** An old way and today's, as the phrases that an answer would hold. */
export interface Replacement {
  old: string;
  today: string;
  /** Where that is said. */
  origin: string;
}

/** What a log says was replaced may have been replaced again, or put back. */
const A_LOG = /change|release|history|news|blog/i;
const CODE = "`([^`]+)`";
const WORDS = (most: number): string => `(?: [^\\s\`]+){0,${most}}?`;
const GONE = "(?:deprecated|removed|obsolete|dropped|no longer)";

/**
 * Each finds the old name and then the new, but for the last, which finds them the other way round.
 */
const OLD_THEN_NEW = [
  `${CODE}${WORDS(5)} (?:renamed|replaced|superseded|moved|changed) (?:to|with|by)${WORDS(2)} ${CODE}`,
  `${CODE}${WORDS(5)} ${GONE}[^\`]{0,60}?(?:in favou?r of|\\b[Uu]se|[Ii]nstall)${WORDS(3)} ${CODE}`,
  `(?:[Rr]eplace|[Rr]ename)d?${WORDS(1)} ${CODE}${WORDS(1)} (?:with|to|by)${WORDS(1)} ${CODE}`,
  `^${CODE} ?(?:→|->|=>) ?${CODE}`,
].map((pattern) => new RegExp(pattern));
const NEW_THEN_OLD = new RegExp(`[Uu]se ${CODE} instead of ${CODE}`);
const OLD_AND_NEW_COLUMNS =
  /^\| ?(?:old|before|deprecated|removed|v?\d)[^|]*\| ?(?:new|after|replace|use|v?\d)/i;

/**
 * `c.req.cookie('a')` is met as `c.req.cookie(`. A plain word could be met anywhere, and is no use.
 */
function toPhrase(code: string, isNew = false): string | undefined {
  const phrase = code.trim().replace(/\(.*$/, "(");
  const isSpecific =
    (isNew && phrase.endsWith("(")) || /[a-z][A-Z]|\w[_./-]\w|^\.\w+\($|^--\w/.test(phrase);
  return isSpecific && /^[\w$@./-]{4,60}\(?$/.test(phrase) ? phrase : undefined;
}

function pair(old = "", today = "", origin: string): Replacement[] {
  const phrases = { old: toPhrase(old), today: toPhrase(today, true) };
  return phrases.old && phrases.today && phrases.old !== phrases.today
    ? [{ old: phrases.old, today: phrases.today, origin }]
    : [];
}

function readNote(text: string, origin: string): Replacement[] {
  // In "`a` on `B` is gone", it is not `B` that is.
  const bare = text.replace(/(`(?: \w+)?) (?:on|of|in|from) (?:the )?`[^`]+`/g, "$1");
  const [, old, today] = OLD_THEN_NEW.map((pattern) => pattern.exec(bare)).find(Boolean) ?? [];
  return pair(old, today, origin);
}

/** What migration guides, and notes of deprecation on other pages, say has been replaced. */
export function findReplacements(passages: Passage[]): Replacement[] {
  return passages
    .filter(({ file, trail }) => !A_LOG.test(file) || /migrat|upgrad/i.test(trail[0] ?? ""))
    .flatMap(({ file, role, sentences, blocks, trail }) => {
      const hasColumns = sentences.some(({ text }) => OLD_AND_NEW_COLUMNS.test(text));
      return sentences.flatMap(({ text, line }, index) => {
        const origin = `${file}:${line}`;
        if (text.startsWith("|")) {
          const [, old, today] = text.split("|").map(listInlineCode);
          return hasColumns && old?.length === 1 ? pair(old[0], today?.[0], origin) : [];
        }
        const [, today, old] = NEW_THEN_OLD.exec(text) ?? [];
        if (role === "historical" && old) return pair(old, today, origin);
        const next = sentences[index + 1];
        const note =
          next?.line === line && /^(?:Please u|Instead,? u|U)se /.test(next.text)
            ? `${text} ${next.text}`
            : text;
        // "This property is deprecated" speaks of its heading, as the section's code writes it.
        const heading = /^\w+/.exec(trail.at(-1)?.replaceAll("`", "") ?? "")?.[0];
        const use =
          heading && new RegExp(`[\\w.]+\\.${heading}\\b`).exec(blocks[0]?.text ?? "")?.[0];
        if (use && /This \w+ is deprecated/.test(note)) {
          return readNote(note.replace(/This \w+/, `\`${use}\``), origin);
        }
        return role === "historical" || /deprecated|been renamed/.test(note)
          ? readNote(note, origin)
          : [];
      });
    });
}

/** What the product's `@deprecated` notes say to use. */
export function readDeprecations(deprecations: Deprecation[]): Replacement[] {
  return deprecations.flatMap(({ name, phrase, advice }) => {
    const origin = `the @deprecated note on ${name}`;
    const whole = readNote(advice, origin);
    const [, today] =
      /(?:\b[Uu]se|in favou?r of|[Rr]enamed to) (?:the )?`?([^\s`]+?)`?[.,]?(?:\s|$)/.exec(
        advice,
      ) ?? [];
    return whole.length > 0 ? whole : pair(phrase, today, origin);
  });
}
