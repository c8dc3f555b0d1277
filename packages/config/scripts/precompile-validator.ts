import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Options } from "tsup";
import { AJV_OPTIONS } from "../src/yaml/ajv-options.ts";
import { followRef } from "../src/yaml/follow-ref.ts";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

/** Replaces schema-gate.ts and schema-errors.ts with the code that ajv generates, so that no build loads ajv. */
export const precompileValidator: Plugin = {
  name: "precompile-validator",
  setup(build) {
    build.onLoad(
      { filter: /config[\\/]src[\\/]load[\\/]schema-(gate|errors)\.ts$/ },
      ({ path }) => {
        // Resolved from the module, as the package that is being bundled may not depend on ajv.
        const require = createRequire(path);
        const { Ajv } = require("ajv");
        const standaloneCode = require("ajv/dist/standalone").default;
        const schemaFile = join(dirname(path), "../../schema.json");
        const schema = JSON.parse(readFileSync(schemaFile, "utf8"), (key, value) =>
          key === "description" && typeof value === "string" ? undefined : value,
        );
        const { $schema, definitions, ...rules } = schema;
        const isGate = path.endsWith("gate.ts");
        const ajv = new Ajv({
          ...AJV_OPTIONS,
          allErrors: !isGate,
          code: { source: true, esm: true },
        });
        // Under `not`, ajv generates no code to describe errors.
        const validate = ajv.compile(
          isGate ? { $schema, definitions: inlineable(definitions), not: { not: rules } } : schema,
        );
        return { contents: standaloneCode(ajv, validate), loader: "js", watchFiles: [schemaFile] };
      },
    );
  },
};

/** A definition that refers to another is compiled as a function of its own, outside the `not`. */
function inlineable(definitions: Record<string, unknown>): unknown {
  const inline = (part: unknown): unknown =>
    JSON.parse(JSON.stringify(part), (_key, value) =>
      value?.$ref ? inline(followRef({ definitions }, value.$ref)) : value,
    );
  return inline(definitions);
}
