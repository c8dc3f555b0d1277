import { copyFile } from "node:fs/promises";
import { defineConfig } from "tsup";
import { precompileValidator } from "../../packages/config/scripts/precompile-validator.ts";
import { lazyRe2 } from "./scripts/lazy-re2.ts";

// One self-contained folder with no dependencies to install. Each import() becomes a chunk that loads on demand.
export default defineConfig(({ outDir = "dist" }) => ({
  entry: { pickled: "src/pickled.ts", "hub-worker": "../../packages/hub/src/hub-worker.ts" },
  format: "esm",
  target: "node20",
  splitting: true,
  clean: true,
  silent: true,
  minify: true,
  noExternal: [/.*/],
  removeNodeProtocol: false,
  shims: true,
  // Bundled CommonJS dependencies still call require() for Node's own modules.
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
  esbuildPlugins: [precompileValidator, lazyRe2(outDir)],
  onSuccess: () => copyFile("../../packages/config/schema.json", `${outDir}/pickled.schema.json`),
  esbuildOptions(options) {
    options.conditions = ["pickled-source"];
    options.alias = { "string-width": "./src/help-width.ts" };
  },
}));
