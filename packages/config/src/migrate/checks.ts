import { type Match, type Statement, scoreAnswer } from "@pickled/scoring";
import { regexProblem } from "@pickled/scoring/internal";
import { asMapping, isMapping, type Mapping } from "../yaml/values.ts";
import {
  child,
  type Draft,
  declare,
  firstChild,
  isGiven,
  items,
  note,
  noteOtherKeys,
  type Old,
  readText,
  slug,
  texts,
} from "./draft.ts";

const REQUIRED_KEYS = ["mustMention", "includes", "symbols", "paths", "options", "constraints"];
const CHOICE_KEYS = ["mustMentionOneOf", "anyOf"];
const BANNED_KEYS = ["mustNotMention", "excludes"];

export interface Checks {
  expects: string[];
  rejects: string[];
}

/** Each phrase becomes a fact of its own, so that an answer with some of them keeps its partial credit. */
function requiredFacts(draft: Draft, block: Old): string[] {
  const paths = child(block, "paths");
  if (isGiven(paths))
    note(
      draft,
      paths,
      "answers must still mention these, but nothing checks that the files exist.",
    );
  return REQUIRED_KEYS.flatMap((key) => texts(draft, child(block, key))).map((phrase) =>
    declare(draft, "facts", slug(phrase, "fact"), {
      statement: `Mentions "${phrase}".`,
      match: { allOf: [phrase] },
    }),
  );
}

function choiceFacts(draft: Draft, list: Old): string[] {
  const isOneGroup = items(list).every(({ value }) => typeof value === "string");
  return (isOneGroup ? [list] : items(list)).flatMap((group) => {
    if (isMapping(group.value)) noteOtherKeys(draft, group, ["label", "values"]);
    const anyOf = texts(draft, isMapping(group.value) ? child(group, "values") : group);
    if (anyOf.length === 0) return [];
    const label = readText(child(group, "label"));
    const statement = label ?? `Mentions one of: ${anyOf.join(", ")}.`;
    return declare(draft, "facts", slug(label ?? anyOf.join(" or "), "fact"), {
      statement,
      match: { anyOf },
    });
  });
}

function bannedPhrases(draft: Draft, block: Old): string[] {
  return BANNED_KEYS.flatMap((key) => texts(draft, child(block, key))).map((phrase) => {
    const entry = { statement: `Says "${phrase}".`, match: { anyOf: [phrase] } };
    return declare(draft, "misstatements", slug(phrase, "misstatement"), entry);
  });
}

function trapMatch(draft: Draft, trap: Old): Match | undefined {
  const phrase = readText(isMapping(trap.value) ? child(trap, "match") : trap);
  const pattern = readText(child(trap, "pattern"));
  if (pattern === undefined) {
    if (phrase === undefined)
      note(draft, trap, "left out, as it has neither a match nor a pattern.");
    return phrase === undefined ? undefined : { anyOf: [phrase] };
  }
  if (phrase !== undefined)
    note(draft, child(trap, "match"), "left out, as the trap also has a pattern.");
  const flags = [...(readText(child(trap, "flags")) ?? "")]
    .filter((flag) => "ims".includes(flag))
    .join("");
  const regex = (flags === "" ? "" : `(?${flags})`) + pattern;
  const problem = regexProblem(regex);
  if (!problem) return { regex: [regex] };
  note(draft, trap, `left out, as its pattern ${pattern} cannot run in linear time: ${problem}`);
  return undefined;
}

function trapMisstatement(draft: Draft, trap: Old): string[] {
  if (isMapping(trap.value))
    noteOtherKeys(draft, trap, ["id", "match", "pattern", "flags", "reason"]);
  const match = trapMatch(draft, trap);
  if (match === undefined) return [];
  const id = readText(child(trap, "id")) ?? slug(match.anyOf?.[0] ?? "", "trap");
  return [
    declare(draft, "misstatements", id, {
      statement: readText(child(trap, "reason")) ?? `Trips ${id}.`,
      match,
    }),
  ];
}

export function migrateChecks(draft: Draft, task: Old): Checks {
  const blocks = [child(task, "checks"), child(task, "expected")];
  for (const block of blocks)
    noteOtherKeys(draft, block, [...REQUIRED_KEYS, ...CHOICE_KEYS, ...BANNED_KEYS]);
  const expects = [
    ...texts(draft, child(task, "expects")),
    ...blocks.flatMap((block) => requiredFacts(draft, block)),
    ...blocks.flatMap((block) =>
      CHOICE_KEYS.flatMap((key) => choiceFacts(draft, child(block, key))),
    ),
  ];
  const rejects = [
    ...texts(draft, child(task, "rejects")),
    ...blocks.flatMap((block) => bannedPhrases(draft, block)),
    ...items(child(task, "traps")).flatMap((trap) => trapMisstatement(draft, trap)),
  ];
  return { expects: [...new Set(expects)], rejects: [...new Set(rejects)] };
}

/**
 * An old `fail` example only had to fall short. In version 2 it must trip a misstatement where the question has any,
 * so one that only misses a fact would turn a passing `pickled test` into a failing one.
 */
export function migrateExamples(
  draft: Draft,
  task: Old,
  { expects, rejects }: Checks,
): Mapping | undefined {
  const old = child(task, "examples");
  noteOtherKeys(draft, old, ["pass", "fail"]);
  const statements = (ids: string[], section: Map<string, unknown>): Record<string, Statement> =>
    Object.fromEntries(
      ids.map((id) => [id, { match: asMapping(asMapping(section.get(id)).match) }]),
    );
  const contract = {
    facts: statements(expects, draft.facts),
    misstatements: statements(rejects, draft.misstatements),
  };
  const isCurrent = isGiven(firstChild(task, "expects", "rejects"));

  function isKept(example: Old): boolean {
    if (typeof example.value !== "string" || rejects.length === 0 || isCurrent) return true;
    const { verdict, misstatementsHit } = scoreAnswer({ answer: example.value, ...contract });
    if (verdict === "YES" || misstatementsHit.length > 0) return true;
    const reason =
      "it only misses a fact, and a fail example must now trip one of the question's rejects";
    note(draft, example, `left out, as ${reason}: ${JSON.stringify(example.value)}`);
    return false;
  }

  const pass = items(child(old, "pass")).map(({ value }) => value);
  const fail = items(child(old, "fail"))
    .filter(isKept)
    .map(({ value }) => value);
  if (pass.length + fail.length === 0) return undefined;
  return { ...(pass.length > 0 && { pass }), ...(fail.length > 0 && { fail }) };
}
