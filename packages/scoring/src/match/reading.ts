/** How phrases are looked for. The list may grow. */
export type Matcher = "substring" | "claim";

/** A stretch of the original text, in UTF-16 offsets. `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** One place where a phrase stands. It counts when `reason` is `found`. */
export interface Occurrence extends Span {
  reason: string;
}

/** A text as one matcher sees it. */
export interface Reading {
  text: string;
  /** Each place where the phrase stands. */
  occurrences(phrase: string): Iterable<Occurrence>;
  /** `found`, or why what stands in this span is not put forward. */
  judge(span: Span): string;
  /** Whether the phrase itself denies or retires something, as "deprecated" does. */
  isDenial(phrase: string): boolean;
}
