import { describeApiFault, listRequirements } from "@pickled/scoring/internal";
import { quantify, type Section } from "@pickled/system/internal";
import { groupBy, ownEntry } from "../cells.ts";
import type { Fix, Receipt } from "../types.ts";
import { explainRegression } from "./changes.ts";
import { quoteMatch, quotePhrase } from "./phrases.ts";
import { adviseOnSkill } from "./skills.ts";
import { formatPlace, type ReportInput } from "./words.ts";

export const FIX_LIMIT = 5;

/** What a fix is about, in words to search for. `phrases` and `better` are quoted. */
interface Subject {
  phrases: string;
  better?: string;
  statement?: string;
  replacement?: string;
}

function findSubject({ id, cause }: Fix, receipt: Receipt): Subject {
  const { facts, misstatements, apiNames = [] } = receipt;
  const isWrong = cause === "taught-by-source" || cause === "from-model";
  const written = ownEntry(isWrong ? misstatements : facts, id);
  if (written) {
    const phrases = quoteMatch(written.match);
    const instead = written.instead === undefined ? undefined : ownEntry(facts, written.instead);
    if (!instead) return { phrases, statement: written.statement };
    return {
      phrases,
      better: quoteMatch(instead.match, 1),
      statement: `${written.statement} Instead: ${instead.statement}`,
      replacement: listRequirements(instead.match)
        .map(({ entries }) => entries[0])
        .join(", "),
    };
  }
  const api = apiNames.find(({ name }) => name === id);
  // A name that is merely spelled alike may do something else, so it is not advised.
  const moved = api?.nearest?.includes(" from ") ? api.nearest : undefined;
  return {
    phrases: quotePhrase(id),
    better: moved && quotePhrase(moved),
    statement: api && describeApiFault(api),
    replacement: moved,
  };
}

/** ` Also at a.md:3, 9; b.md:4.` */
function listOtherLines({ otherLines = [] }: Fix): string {
  const files = [...groupBy(otherLines, ({ file }) => file)].map(
    ([file, places]) => `${file}:${places.map(({ line }) => line).join(", ")}`,
  );
  return files.length > 0 ? ` Also at ${files.join("; ")}.` : "";
}

/** A `project` context's files are a source that the config never names. */
function nameSource({ source }: Fix): string {
  if (source === undefined) return "the source";
  const context = /^context:(.+)/.exec(source)?.[1];
  return context ? `a file of the context "${context}"` : `the source "${source}"`;
}

function writeAdvice(fix: Fix, { phrases, better }: Subject): string {
  const place = formatPlace(fix);
  const at = place ? ` at ${place}` : "";
  const named = nameSource(fix);
  switch (fix.cause) {
    case "not-in-source":
      return `Write ${phrases} into ${named}${place ? `, near ${place}` : ""}.`;
    case "taught-by-source":
      if (fix.uncertain)
        return `Check ${place ? `this line, ${place}` : named}: it shows ${phrases}, perhaps only as the old way.`;
      return better
        ? `Replace ${phrases} with ${better}${at || ` in ${named}`}.${listOtherLines(fix)}`
        : `Correct ${place ?? named}, which teaches ${phrases}.${listOtherLines(fix)}`;
    case "not-used":
      return `Make ${phrases} stand out${at}: agents were given it and left it out.`;
    case "not-retrieved":
      return `Make ${phrases} easier to find${at}: no tool result held it.`;
    case "skill-not-loaded":
      return adviseOnSkill(fix, phrases);
    case "from-model": {
      if (place) return `Make the warning${at} stand out: agents still bring up ${phrases}.`;
      const warning = better ? `Say to use ${better}, not ${phrases},` : `Warn against ${phrases}`;
      return `${warning} in your docs: the model brings it up by itself.`;
    }
    default:
      return `Read the answers that failed on ${phrases}, with --verbose.`;
  }
}

/** A receipt's fixes, each with what to do and the config's own words for it. */
export function explainFixes(receipt: Receipt): (Fix & { advice: string })[] {
  return (receipt.fixes ?? []).map((fix) => {
    const subject = findSubject(fix, receipt);
    const { statement, replacement } = subject;
    const since = fix.regression ? `${explainRegression(fix.regression)} ` : "";
    return { ...fix, advice: since + writeAdvice(fix, subject), statement, replacement };
  });
}

export function describeFixes({ receipt, verbose }: ReportInput): Section[] {
  const fixes = explainFixes(receipt);
  if (fixes.length === 0) return [];
  const shown = verbose || fixes.length <= FIX_LIMIT + 1 ? fixes : fixes.slice(0, FIX_LIMIT);
  const list = shown.map(({ advice, statement, cause, cells }) => ({
    line: [
      { text: advice, hasCode: true },
      { text: `[${cause}${cells > 0 ? ` · ${quantify(cells, "cell")}` : ""}]`, dim: true },
    ],
    blocks: statement === undefined ? [] : [{ text: { text: statement, hasCode: true } }],
  }));
  const more = fixes.length - shown.length;
  const rest = more > 0 ? [{ text: `… and ${more} more: --verbose lists all.` }] : [];
  return [{ title: "What to fix", blocks: [{ list, ordered: true }, ...rest] }];
}
