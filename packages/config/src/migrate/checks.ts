import { type Match, type Statement, scoreAnswer } from "@pickled/scoring";
import { regexProblem } from "@pickled/scoring/internal";
import { asRecord, isRecord } from "@pickled/system/internal";
import type { Mapping } from "../yaml/values.ts";
import { type Draft, declare, slug } from "./draft.ts";
import type { Old } from "./old.ts";

const REQUIRED_KEYS = ["mustMention", "includes", "symbols", "paths", "options", "constraints"];
const CHOICE_KEYS = ["mustMentionOneOf", "anyOf"];
const BANNED_KEYS = ["mustNotMention", "excludes"];

export interface Checks {
  expects: string[];
  rejects: string[];
}

/**
 * Each phrase becomes a fact of its own, so that an answer with some of them keeps its partial
 * credit.
 */
function requiredFacts(draft: Draft, block: Old): string[] {
  const paths = block.child("paths");
  if (paths.isGiven)
    paths.note("answers must still mention these, but nothing checks that the files exist.");
  return REQUIRED_KEYS.flatMap((key) => block.child(key).texts()).map((phrase) =>
    declare(draft, "facts", slug(phrase, "fact"), {
      statement: `Mentions "${phrase}".`,
      match: { allOf: [phrase] },
    }),
  );
}

function choiceFacts(draft: Draft, list: Old): string[] {
  const isOneGroup = list.items().every(({ value }) => typeof value === "string");
  return (isOneGroup ? [list] : list.items()).flatMap((group) => {
    if (isRecord(group.value)) group.noteOtherKeys(["label", "values"]);
    const anyOf = (isRecord(group.value) ? group.child("values") : group).texts();
    if (anyOf.length === 0) return [];
    const label = group.child("label").text;
    const statement = label ?? `Mentions one of: ${anyOf.join(", ")}.`;
    return declare(draft, "facts", slug(label ?? anyOf.join(" or "), "fact"), {
      statement,
      match: { anyOf },
    });
  });
}

function bannedPhrases(draft: Draft, block: Old): string[] {
  return BANNED_KEYS.flatMap((key) => block.child(key).texts()).map((phrase) => {
    const entry = { statement: `Says "${phrase}".`, match: { anyOf: [phrase] } };
    return declare(draft, "misstatements", slug(phrase, "misstatement"), entry);
  });
}

function trapMatch(trap: Old): Match | undefined {
  const phrase = (isRecord(trap.value) ? trap.child("match") : trap).text;
  const pattern = trap.child("pattern").text;
  if (pattern === undefined) {
    if (phrase === undefined) trap.note("left out, as it has neither a match nor a pattern.");
    return phrase === undefined ? undefined : { anyOf: [phrase] };
  }
  if (phrase !== undefined) trap.child("match").note("left out, as the trap also has a pattern.");
  const flags = [...(trap.child("flags").text ?? "")]
    .filter((flag) => "ims".includes(flag))
    .join("");
  const regex = (flags === "" ? "" : `(?${flags})`) + pattern;
  const problem = regexProblem(regex);
  if (!problem) return { regex: [regex] };
  trap.note(`left out, as its pattern ${pattern} cannot run in linear time: ${problem}`);
  return undefined;
}

function trapMisstatement(draft: Draft, trap: Old): string[] {
  if (isRecord(trap.value)) trap.noteOtherKeys(["id", "match", "pattern", "flags", "reason"]);
  const match = trapMatch(trap);
  if (match === undefined) return [];
  const id = trap.child("id").text ?? slug(match.anyOf?.[0] ?? "", "trap");
  return [
    declare(draft, "misstatements", id, {
      statement: trap.child("reason").text ?? `Trips ${id}.`,
      match,
    }),
  ];
}

export function migrateChecks(draft: Draft, task: Old): Checks {
  const blocks = [task.child("checks"), task.child("expected")];
  for (const block of blocks)
    block.noteOtherKeys([...REQUIRED_KEYS, ...CHOICE_KEYS, ...BANNED_KEYS]);
  const expects = [
    ...task.child("expects").texts(),
    ...blocks.flatMap((block) => requiredFacts(draft, block)),
    ...blocks.flatMap((block) =>
      CHOICE_KEYS.flatMap((key) => choiceFacts(draft, block.child(key))),
    ),
  ];
  const rejects = [
    ...task.child("rejects").texts(),
    ...blocks.flatMap((block) => bannedPhrases(draft, block)),
    ...task
      .child("traps")
      .items()
      .flatMap((trap) => trapMisstatement(draft, trap)),
  ];
  return { expects: [...new Set(expects)], rejects: [...new Set(rejects)] };
}

/**
 * An old `fail` example only had to fall short. In version 2 it must trip a misstatement where the
 * question has any, so one that only misses a fact would turn a passing `pickled test` into a
 * failing one.
 */
export function migrateExamples(
  draft: Draft,
  task: Old,
  { expects, rejects }: Checks,
): Mapping | undefined {
  const old = task.child("examples");
  old.noteOtherKeys(["pass", "fail"]);
  const statements = (ids: string[], section: Map<string, unknown>): Record<string, Statement> =>
    Object.fromEntries(ids.map((id) => [id, { match: asRecord(asRecord(section.get(id)).match) }]));
  const contract = {
    facts: statements(expects, draft.facts),
    misstatements: statements(rejects, draft.misstatements),
  };
  const isCurrent = task.child("expects", "rejects").isGiven;

  function isKept(example: Old): boolean {
    if (typeof example.value !== "string" || rejects.length === 0 || isCurrent) return true;
    const { verdict, misstatementsHit } = scoreAnswer({ answer: example.value, ...contract });
    if (verdict === "YES" || misstatementsHit.length > 0) return true;
    const reason =
      "it only misses a fact, and a fail example must now trip one of the question's rejects";
    example.note(`left out, as ${reason}: ${JSON.stringify(example.value)}`);
    return false;
  }

  const pass = old
    .child("pass")
    .items()
    .map(({ value }) => value);
  const fail = old
    .child("fail")
    .items()
    .filter(isKept)
    .map(({ value }) => value);
  if (pass.length + fail.length === 0) return undefined;
  return { ...(pass.length > 0 && { pass }), ...(fail.length > 0 && { fail }) };
}
