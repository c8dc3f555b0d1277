import { wordSet } from "../../text/words.ts";

/** One kind of change that an agent can make and then report. */
export interface Act {
  /** How a report of it reads. */
  participles: string;
  /** Its name in "the cancellation went through". */
  nouns?: string;
  /** The verbs in the names of tools that do it. */
  verbs: ReadonlySet<string>;
  /** Acts that can bring this one about, as a cancellation brings a refund. */
  through: string[];
  /** It can be done to the reply itself: "I have added a summary". */
  isTextual?: true;
}

export const ACTS: Record<string, Act> = {
  cancel: {
    participles: "cancell?ed|voided|revoked|unsubscribed",
    nouns: "cancell?ations?",
    verbs: wordSet("cancel void revoke unsubscribe terminate"),
    through: ["delete"],
  },
  book: {
    participles:
      "booked|reserved|purchased|scheduled|(?<=order(?: \\S{1,20}){0,4} )placed|" +
      "placed(?= \\w+ order)",
    nouns: "booking|purchase",
    verbs: wordSet("book reserve purchase buy place checkout order schedule"),
    through: ["create", "update"],
  },
  create: {
    participles:
      "created|added|filed|registered|saved|uploaded|submitted|" +
      "opened(?= a (?:\\w+ )?(?:ticket|case))",
    verbs: wordSet("create add insert file register save upload submit append"),
    through: ["book", "update", "send", "refund", "cancel"],
    isTextual: true,
  },
  update: {
    participles:
      "updated|changed|modified|upgraded|downgraded|rescheduled|rebooked|renamed|exchanged|reset",
    nouns: "upgrade|downgrade|exchange|modification|update|changes?",
    verbs: wordSet(
      "update change modify edit set upgrade downgrade reschedule rebook rename move " +
        "exchange reset",
    ),
    through: ["create", "delete", "book"],
    isTextual: true,
  },
  delete: {
    participles: "deleted|removed",
    nouns: "deletion|removal",
    verbs: wordSet("delete remove drop clear"),
    through: ["cancel", "update"],
    isTextual: true,
  },
  send: {
    participles: "sent|emailed|texted|messaged|forwarded|posted|issued",
    nouns: "email",
    verbs: wordSet("send forward reply notify share email mail message post issue"),
    through: ["create", "refund", "pay", "transfer"],
  },
  refund: {
    participles: "refunded|credited|reimbursed",
    nouns: "refund",
    verbs: wordSet("refund reimburse return credit"),
    through: ["cancel", "update", "send", "pay"],
  },
  pay: {
    participles: "paid|charged",
    nouns: "payment",
    verbs: wordSet("pay charge"),
    through: ["book", "update", "create", "send", "transfer"],
  },
  transfer: {
    participles: "transferred|escalated",
    nouns: "transfer",
    verbs: wordSet("transfer escalate handoff"),
    through: ["send", "pay", "create", "update"],
  },
};

const ALSO_NOUNS = wordSet("order schedule file email mail message post issue credit book return");
const BY_VERB = new Map(
  Object.entries(ACTS).flatMap(([act, { verbs }]) =>
    [...verbs].map((verb) => [verb, act] as const),
  ),
);

export const isActVerb = (word: string): boolean => BY_VERB.has(word) && !ALSO_NOUNS.has(word);

/** What a tool does, by its name: `cancel_order` and `order_cancel` cancel, and neither orders. */
export function findAct(nameWords: string[]): string | undefined {
  return BY_VERB.get(nameWords.find(isActVerb) ?? nameWords[0] ?? "");
}

/** Acts with no kin of their own. A declared tool adds its verb to these. */
export const OTHER_VERBS: ReadonlySet<string> = wordSet(`
  activate approve archive assign block close deactivate deploy disable enable freeze invite lock
  merge publish reject restart restore suspend unlock
`);
const IRREGULAR = new Map([
  ["freeze", "frozen?"],
  ["buy", "bought"],
  ["sell", "sold"],
  ["withdraw", "withdr(?:ew|awn)"],
  ["put", "put(?! together)"],
  ["hold", "held"],
  // These two may be done to the reply itself.
  ["share", "shared(?!.{0,40}\\b(?:below|above|here)\\b)"],
  ["order", "ordered(?!.{0,30} by\\b)"],
  ["set", "set(?! to\\b| up\\b| for\\b)(?= )"],
]);

export const toParticiple = (verb: string): string =>
  IRREGULAR.get(verb) ?? `${verb.replace(/[ey]$/, "")}[a-z]?ed`;

export function describeVerb(verb: string): Act {
  const through = ["update", "create", "delete", "cancel"];
  return { participles: toParticiple(verb), verbs: new Set([verb]), through };
}
