type Tag<Result> = (parts: TemplateStringsArray, ...values: unknown[]) => Result;

/** A pattern's source, written raw over several lines. A line break and its indent are left out. */
export const source: Tag<string> = ({ raw }, ...values) =>
  String.raw({ raw: raw.map((part) => part.replace(/\n */g, "")) }, ...values);

/** The same, compiled with these flags. */
export const regex =
  (flags = ""): Tag<RegExp> =>
  (parts, ...values) =>
    new RegExp(source(parts, ...values), flags);
