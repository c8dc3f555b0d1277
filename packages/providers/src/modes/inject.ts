import type { SourceText } from "@pickled/config";
import type { Mode } from "./mode.ts";

export const inject: Mode<{ mode: "inject"; source: SourceText }> = {
  give: ({ text }) => text && { mode: "inject", source: text },
  describe: ({ source }) => ({
    instruction: "Rely on the reference material between the source tags below.",
    source: `<source>\n${source.text}\n</source>`,
  }),
  identify: ({ source }) => ({ injected: source.sha256 }),
};
