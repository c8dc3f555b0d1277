import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Options } from "tsup";
import { AJV_OPTIONS } from "../src/yaml/ajv-options.ts";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

/** Replaces src/load/validator.ts, which compiles the schema as it loads, with the code that ajv would produce. */
export const precompileValidator: Plugin = {
  name: "precompile-validator",
  setup(build) {
    build.onLoad({ filter: /config[\\/]src[\\/]load[\\/]validator\.ts$/ }, ({ path }) => {
      // Resolved from the module, as the package that is being bundled may not depend on ajv.
      const require = createRequire(path);
      const { Ajv } = require("ajv");
      const standaloneCode = require("ajv/dist/standalone").default;
      const schemaFile = join(dirname(path), "../../schema.json");
      const ajv = new Ajv({ ...AJV_OPTIONS, code: { source: true, esm: true } });
      const validate = ajv.compile(JSON.parse(readFileSync(schemaFile, "utf8")));
      return { contents: standaloneCode(ajv, validate), loader: "js", watchFiles: [schemaFile] };
    });
  },
};
