/** A package whose types are the product's API. */
export interface ApiPackage {
  name: string;
  version?: string;
}

/** A name that the product lacks, or has deprecated. It quotes no code. */
export interface ApiFault {
  /** In the product's own words, such as `HonoRequest.body`, whatever the variable was called. */
  name: string;
  problem: "unknown" | "deprecated";
  /** The list may grow. */
  kind: "path" | "export" | "member" | "option";
  /** The real name that is most like it. */
  nearest?: string;
  /** What the product's `@deprecated` note says. */
  advice?: string;
}

/** One use of such a name in a text. */
export interface ApiFinding extends ApiFault {
  /** From 1. */
  line: number;
  /** The name alone, which any other use of it holds too. */
  word: string;
  /** What a sentence that teaches this use would hold. */
  phrases: string[];
}

/** Why none of a text's code was read. `too-large` is also for code that nests too deeply. */
export type UnreadCause = "too-large" | "compiler-failed";

/** What a text's code does with the product. */
export interface ApiEvidence {
  /** Its code uses a name that the product has. Importing one is not enough. */
  usesProduct: boolean;
  findings: ApiFinding[];
  unread?: UnreadCause;
}

/** What an answer's code does, and how strictly it is held to the API. */
export interface ApiCheck extends ApiEvidence {
  /** The default is `warn`. */
  deprecated?: "warn" | "veto";
}

/** What a trial records of its answer's code. */
export interface ApiRecord {
  /** Each name once. */
  faults: ApiFault[];
  /** The question has no facts and no misstatements, so nothing else was checked. */
  isOnlyCheck?: boolean;
  unread?: UnreadCause;
}
