import { execFileSync } from "node:child_process";
import { copyFile, rm, writeFile } from "node:fs/promises";
import { defineConfig, type Options } from "tsup";
import { precompileValidator } from "../../packages/config/scripts/precompile-validator.ts";
import { bundleCompiler } from "./scripts/compiler.ts";
import { lazyRe2 } from "./scripts/lazy-re2.ts";
import { toCommonJs } from "./scripts/to-commonjs.ts";

// One self-contained folder with no dependencies to install. It is CommonJS, which Node loads faster
// than ES modules, and each import() becomes a chunk that loads on demand.
export default defineConfig(
  ({ outDir = "dist" }): Options => ({
    entry: {
      pickled: "src/pickled.ts",
      main: "src/main.ts",
      "hub-worker": "../../packages/hub/src/hub-worker.ts",
      "save-code-cache": "scripts/save-code-cache.ts",
    },
    format: "esm",
    target: "node20",
    splitting: true,
    clean: true,
    silent: true,
    minify: true,
    noExternal: [/.*/],
    removeNodeProtocol: false,
    plugins: [toCommonJs],
    esbuildPlugins: [precompileValidator, lazyRe2(outDir), bundleCompiler(outDir)],
    async onSuccess() {
      await writeFile(`${outDir}/package.json`, '{ "type": "commonjs" }\n');
      await copyFile("../../packages/config/schema.json", `${outDir}/pickled.schema.json`);
      execFileSync(process.execPath, [`${outDir}/save-code-cache.js`], { env: {}, stdio: "pipe" });
      await rm(`${outDir}/save-code-cache.js`);
    },
    esbuildOptions(options) {
      options.conditions = ["pickled-source"];
      options.alias = { "string-width": "./src/help-width.ts" };
    },
  }),
);
