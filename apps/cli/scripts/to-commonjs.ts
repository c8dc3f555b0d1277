import { transform } from "esbuild";
import type { Options } from "tsup";

const OWN_URL = 'const __url=require("node:url").pathToFileURL(__filename).href;';

/** esbuild splits only ES modules into chunks, and only CommonJS can be loaded from bytecode. */
export const toCommonJs: NonNullable<Options["plugins"]>[number] = {
  name: "to-commonjs",
  async renderChunk(code) {
    const result = await transform(code, {
      format: "cjs",
      minify: true,
      supported: { "dynamic-import": false },
      define: { "import.meta.url": "__url" },
      banner: `"use strict";${code.includes("import.meta.url") ? OWN_URL : ""}`,
    });
    return { code: result.code };
  },
};
