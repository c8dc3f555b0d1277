import type { SourceText } from "@pickled/config";
import type { Mode } from "./mode.ts";

const wrapped = new WeakMap<SourceText, string>();

/** All of a source's trials share one copy of what may be megabytes. */
function wrapSource(source: SourceText): string {
  const text = wrapped.get(source) ?? `<source>\n${source.text}\n</source>`;
  wrapped.set(source, text);
  return text;
}

export const inject: Mode<{ mode: "inject"; source: SourceText }> = {
  give: ({ text }) => text && { mode: "inject", source: text },
  describe: ({ source }) => ({
    instruction: "Rely on the reference material between the source tags below.",
    source: wrapSource(source),
  }),
  identify: ({ source }) => ({ injected: source.sha256 }),
};
