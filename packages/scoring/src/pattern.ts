/** A long regular expression, laid out over lines. Line breaks and indents stand for nothing. */
export const pattern =
  (flags = "") =>
  (source: TemplateStringsArray): RegExp =>
    new RegExp(String.raw(source).replace(/\n */g, ""), flags);
