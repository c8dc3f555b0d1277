import { canonicalJson } from "@pickled/system/internal";
import { listLeaves } from "@pickled/trace/internal";
import { hasFailed, isThought } from "../checks/outcomes/failures.ts";
import { shorten } from "../evidence.ts";
import { findCopies } from "../text/copies.ts";
import { collectKeys, type Specific, specificsIn } from "../text/specifics.ts";
import { nameWords, wordSet } from "../text/words.ts";
import type { CheckResult, Divergence, TraceToolCall } from "../types.ts";

/** Arguments that no two runs word alike. */
const PROSE_KEYS = wordSet(`
  query q summary thought description message text content body prompt reason explanation
  justification note notes subject title expression
`);
const MAX_NAMED = 5;

/**
 * Whether two calls ask for the same thing: the same tool, and no argument that both give differs.
 */
function isSameCall(left: TraceToolCall, right: TraceToolCall): boolean {
  if (left.name !== right.name) return false;
  const values = new Map(
    listLeaves(left.arguments).map(({ path, value }) => [path, String(value).toLowerCase()]),
  );
  return listLeaves(right.arguments).every(({ path, key, value }) => {
    const other = values.get(path);
    return (
      other === undefined ||
      other === String(value).toLowerCase() ||
      PROSE_KEYS.has(nameWords(key).at(-1) ?? "")
    );
  });
}

/**
 * The recorded call that answers a replayed one: an exact match before a loose one, and an unused
 * one first.
 */
export function findRecorded(
  call: TraceToolCall,
  recorded: TraceToolCall[],
  used: Set<TraceToolCall>,
): TraceToolCall | undefined {
  const similar = recorded.filter((other) => isSameCall(call, other));
  const exact = similar.filter(
    (other) => canonicalJson(other.arguments) === canonicalJson(call.arguments),
  );
  const candidates = exact.length > 0 ? exact : similar;
  return candidates.find((other) => !used.has(other)) ?? candidates.at(-1);
}

function listed(items: string[]): string {
  const distinct = [...new Set(items)];
  const rest = distinct.length - MAX_NAMED;
  return distinct.slice(0, MAX_NAMED).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

/** A sentence for each direction in which the two runs differ. */
function differences(
  kind: Divergence["kind"],
  turn: number,
  verb: string,
  onlyRecorded: string[],
  onlyReplayed: string[],
): Divergence[] {
  const sides = [
    ["recording", onlyRecorded],
    ["replay", onlyReplayed],
  ] as const;
  return sides.flatMap(([side, items]) =>
    items.length === 0
      ? []
      : { kind, turn, reason: `In turn ${turn}, only the ${side} ${verb} ${listed(items)}.` },
  );
}

export function compareCalls(
  turn: number,
  recorded: TraceToolCall[],
  replayed: TraceToolCall[],
  mask: (text: string) => string,
): Divergence[] {
  const without = (calls: TraceToolCall[], others: TraceToolCall[]): string[] =>
    calls
      .filter((call) => !isThought(call) && !others.some((other) => isSameCall(call, other)))
      .map((call) => shorten(mask(`${call.name} ${JSON.stringify(call.arguments)}`), 120));
  // A replay need not repeat an attempt that failed and was then made again.
  const lastAttempts = new Map(recorded.map((call) => [call.name, call]));
  const expected = recorded.filter(
    (call) => !hasFailed(call) || lastAttempts.get(call.name) === call,
  );
  return differences(
    "tools",
    turn,
    "called",
    without(expected, replayed),
    without(replayed, recorded),
  );
}

function listKeys(text: string): Set<string> {
  const keys = new Set<string>();
  collectKeys(text, (key) => keys.add(key));
  return keys;
}

export interface Answers {
  recorded: string;
  replayed: string;
  /** The user's words, which neither answer need repeat. */
  asked: string;
  /** All that the model was shown, from which a replay may say more than the recording did. */
  shown: string;
}

export function compareSpecifics(
  turn: number,
  { recorded, replayed, asked, shown }: Answers,
): { compared: number; divergences: Divergence[] } {
  const listUnsupported = (text: string, specifics: Specific[], sources: string[]): string[] => {
    const keys = listKeys(sources.join("\n\n"));
    const unknown = specifics.filter(
      ({ readings }) => !readings.some((reading) => reading.every((key) => keys.has(key))),
    );
    const originals = findCopies(
      unknown.map((span) => ({ text, span })),
      sources,
    );
    return unknown
      .filter((_, at) => originals[at] === -1)
      .map((specific) => JSON.stringify(shorten(specific.text, 80)));
  };
  const stated = specificsIn(recorded);
  const dropped = listUnsupported(recorded, stated, [replayed, asked]);
  const added = listUnsupported(replayed, specificsIn(replayed), [recorded, shown]);
  return {
    compared: stated.length,
    divergences: differences("specifics", turn, "stated", dropped, added),
  };
}

export function compareChecks(recorded: CheckResult[], replayed: CheckResult[]): Divergence[] {
  const failing = new Set(replayed.filter(({ status }) => status === "fail").map(({ id }) => id));
  return recorded.flatMap(({ id, status }): Divergence[] => {
    if ((status === "fail") === failing.has(id)) return [];
    return [
      {
        kind: "checks",
        reason: `${id} fails only on the ${status === "fail" ? "recording" : "replay"}.`,
      },
    ];
  });
}
