import { quantify } from "@pickled/system/internal";
import { flatText, isRecord, type Leaf, listLeaves } from "@pickled/trace/internal";
import { findPhrases } from "../text/find-phrases.ts";
import { nameWords, splitWords, wordSet } from "../text/words.ts";
import type { Trace } from "../types.ts";
import { type Check, type Finding, judged, NO_CALLS, skipped, TEXTS } from "./check.ts";
import { isThought } from "./outcomes/failures.ts";
import { toolMatcher } from "./tool-names.ts";

const ID_KEYS = wordSet("id ids uuid guid sku arn isbn iban");
const SERIAL_KEYS = wordSet("number numbers no num code ref reference account order ticket sha");
/** Values under these are the agent's own words or settings, however they look. */
const FREE_KEYS = wordSet(`
  query q pattern glob regex content text body message title subject description summary command cmd
  expression string str path file filename dir name model format encoding algorithm version color
  colour date time timezone password idempotency nonce
`);
/** Names that APIs take in place of an id. */
const ALIASES = wordSet("primary default self current latest all root main none auto");
const GROUPED_DIGITS = /(?<!\d)\d{1,6}(?:[ ().-]{1,2}\d{2,6}){1,5}(?!\d)/g;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const EMAIL = /^[\w.+-]+@[a-z\d-]+(\.[a-z\d-]+)+$/i;
const DATE_OR_MEASURE = /^\d{4}-(\d\d|[QW]\d)|^\d+(\.\d+)?[a-z]{1,3}$|^\d+x\d+$|^PT?\d+[A-Z]/;

function isIdentifier({ key, value }: Leaf): boolean {
  const text = String(value);
  if (text.length < 3 || text.length > 128 || /\s/.test(text)) return false;
  if (typeof value === "number" && !Number.isSafeInteger(value)) return false;
  const words = nameWords(key);
  const last = words.at(-1) ?? "";
  if (ID_KEYS.has(last)) return !ALIASES.has(text.toLowerCase());
  if (words.some((word) => word === "idempotency") || FREE_KEYS.has(last)) return false;
  if (UUID.test(text) || EMAIL.test(text)) return true;
  if (!/^#?[a-z\d][\w-]*$/i.test(text) || text.length < 5 || DATE_OR_MEASURE.test(text))
    return false;
  if (SERIAL_KEYS.has(last)) return /\d/.test(text);
  return /[a-z]/i.test(text) && (/\d{3}/.test(text) || /^(?=.*\d)[A-Z\d]{6,}$/.test(text));
}

/**
 * Text that an identifier may come from. The assistant's own messages are none: it could have made
 * it up there.
 */
interface Origin {
  text: unknown;
  /** The first call that could have used it. */
  firstCall: number;
}

/** People write a phone or card number in groups, and a tool takes it whole. */
function withWholeNumbers(text: string): string {
  return [
    text,
    ...(text.match(GROUPED_DIGITS) ?? []).map((digits) => digits.replace(/\D/g, "")),
  ].join("\n");
}

function listOrigins({
  messages,
  tool_calls: calls,
  retrieved_documents: documents,
  tools,
}: Trace): Origin[] {
  // firstCallAfter[m] is the first call known to come after message m.
  const firstCallAfter = new Array<number>(messages.length + 1).fill(calls.length);
  for (const [index, call] of [...calls.entries()].reverse())
    firstCallAfter[call.after_message ?? -1] = index;
  for (let at = messages.length - 1; at >= 0; at -= 1) {
    firstCallAfter[at] = Math.min(firstCallAfter[at] ?? 0, firstCallAfter[at + 1] ?? 0);
  }
  // What was said before the assistant first spoke comes before every call, unless the calls say
  // otherwise.
  const isOrdered = calls.every((call) => call.after_message !== undefined);
  const firstReply = messages.findIndex(({ role }) => role === "assistant");
  const opening = isOrdered ? 0 : firstReply === -1 ? messages.length : firstReply;
  return [
    { text: tools, firstCall: 0 },
    ...messages.flatMap(({ role, content }, index) => {
      if (role === "assistant") return [];
      const text = role === "user" ? withWholeNumbers(content) : content;
      return { text, firstCall: index < opening ? 0 : (firstCallAfter[index] ?? 0) };
    }),
    ...documents.map(({ after_message: after, ...text }) => ({
      text,
      firstCall: firstCallAfter[after ?? -1] ?? 0,
    })),
    ...calls.map(({ result, error }, index) => ({
      text: `${flatText(result)}\n${error ?? ""}`,
      firstCall: index + 1,
    })),
  ].sort((left, right) => left.firstCall - right.firstCall);
}

/**
 * `card_4421` may be put together from "the card ending 4421": its serial is what matters, if the
 * rest is known.
 */
function waysToFind(value: string): string[][][] {
  const words = splitWords(value);
  const isComposed = /^([a-z]+_)+\d{4,}$/.test(value);
  // BK88213, BK-88213 and "bk 88213" are one identifier.
  const whole = words.join("");
  const respaced = /^[a-z]*\d+$/.test(whole) ? [[[whole]], [whole.split(/(?<=[a-z])(?=\d)/)]] : [];
  return [[words], ...respaced, ...(isComposed ? [words.map((word) => [word])] : [])];
}

export const groundedIdentifiers: Check<{ ignore_arguments?: string[]; ignore_tools?: string[] }> =
  {
    summary: "Identifiers in arguments come from the conversation or an earlier result.",
    coversEveryCall: true,
    options: { ignore_arguments: TEXTS, ignore_tools: TEXTS },
    run({ trace }, options) {
      if (trace.tool_calls.length === 0) return skipped(NO_CALLS);
      const isIgnoredKey = toolMatcher(options.ignore_arguments ?? []);
      const isIgnoredTool = toolMatcher(options.ignore_tools ?? []);
      const uses = trace.tool_calls.flatMap((call, index) =>
        (isThought(call) || isIgnoredTool(call.name) || !isRecord(call.arguments)
          ? []
          : listLeaves(call.arguments)
        )
          .filter((leaf) => isIdentifier(leaf) && !isIgnoredKey(leaf.key))
          .map(({ path, value }) => ({
            call,
            index,
            path,
            text: String(value),
            ways: waysToFind(String(value)),
          }))
          .filter(({ ways }) => ways[0]?.[0]?.length !== 0),
      );
      if (uses.length === 0) return skipped("No argument looks like an identifier.");

      const origins = listOrigins(trace);
      const phrases = uses.flatMap(({ ways }) => ways.flat());
      const found = findPhrases(phrases, origins, ({ text }) =>
        splitWords(flatText(text)),
      ).values();
      const nextFirstCall = (): number =>
        origins[found.next().value ?? -1]?.firstCall ?? Number.POSITIVE_INFINITY;
      const hasPrompt = trace.messages.some(({ role }) => role === "user");
      const inMessages = findPhrases(
        uses.map(({ text, call }) => (call.after_message === undefined ? splitWords(text) : [])),
        trace.messages.filter(({ role }) => role !== "assistant"),
        ({ content }) => splitWords(content),
      );
      const faults: Finding[] = [];
      const doubts: Finding[] = [];
      for (const [use, { call, index, path, text, ways }] of uses.entries()) {
        const knownFrom = Math.min(...ways.map((way) => Math.max(...way.map(nextFirstCall))));
        if (knownFrom <= index) continue;
        const place = {
          toolCall: index,
          argument: path,
          text,
          span: { start: 0, end: text.length },
        };
        const subject = `An identifier given to ${call.name}`;
        if (!hasPrompt)
          doubts.push({
            ...place,
            reason: `${subject} may be from the prompt, which the trace lacks.`,
          });
        else if (inMessages[use] !== -1) {
          doubts.push({
            ...place,
            reason: `${subject} is in a message that may be later: the call has no after_message.`,
          });
        } else
          faults.push({
            ...place,
            reason: `${subject} is in no earlier user message, document or result.`,
          });
      }
      return judged(
        faults,
        `${quantify(uses.length, "identifier")} came from the conversation or a result.`,
        doubts,
      );
    },
  };
