import { copyFile, mkdir } from "node:fs/promises";
import { createRequire } from "node:module";
import type { Options } from "tsup";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

const STAND_IN = `import { createRequire } from "node:module";
export const RE2JS = new Proxy({}, { get: (_, key) => createRequire(import.meta.url)("./re2js.cjs").RE2JS[key] });`;

/** Loads the regex engine on first use. Few configs need it, and scoring is synchronous, so it cannot `import()`. */
export function lazyRe2(outDir: string): Plugin {
  const engine = createRequire(
    new URL("../../../packages/scoring/package.json", import.meta.url),
  ).resolve("re2js");
  return {
    name: "lazy-re2",
    setup(build) {
      build.onResolve({ filter: /^re2js$/ }, ({ path }) => ({ path, namespace: "lazy" }));
      build.onLoad({ filter: /^re2js$/, namespace: "lazy" }, () => ({ contents: STAND_IN }));
      build.onEnd(async () => {
        await mkdir(outDir, { recursive: true });
        await copyFile(engine, `${outDir}/re2js.cjs`);
      });
    },
  };
}
