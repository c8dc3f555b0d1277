/** Keys and list indexes, from the document's top down. */
export type YamlPath = readonly (string | number)[];

export type Mapping = Record<string, unknown>;

export function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** `questions[2].agents`. */
export function describePath(path: YamlPath): string {
  if (path.length === 0) return "the file";
  return path
    .map((step, index) => (typeof step === "number" ? `[${step}]` : index ? `.${step}` : step))
    .join("");
}

/** `a, b or c`. */
export function listWords(words: readonly string[], conjunction: "and" | "or"): string {
  return words.length < 2
    ? words.join("")
    : `${words.slice(0, -1).join(", ")} ${conjunction} ${words.at(-1)}`;
}
