// Import these statically: in a bundle, import() of a CommonJS package has no named exports.

import type { JsonObject } from "@pickled/trace/internal";
import { Ajv, type ValidateFunction } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import { RE2JS } from "re2js";
import { memoize } from "../text/words.ts";

function compilePattern(pattern: string, flags: string): { test(text: string): boolean } {
  try {
    const linear = RE2JS.compile(RE2JS.translateRegExp(pattern));
    // ajv tells patterns apart by their text.
    return Object.assign(
      { test: (text: string) => linear.matcher(text).find() },
      { toString: () => pattern },
    );
  } catch {
    // Look-around and back-references need the built-in engine, under the time limit.
    return new RegExp(pattern, /\\p\{/i.test(pattern) ? flags : "");
  }
}

const OPTIONS = {
  strict: false,
  meta: false,
  logger: false,
  validateSchema: false,
  validateFormats: false,
  addUsedSchema: false,
  ownProperties: true,
  multipleOfPrecision: 9,
  code: { regExp: Object.assign(compilePattern, { code: "pattern" }), optimize: false },
} as const;

function compile({ $schema, $async: _async, id: _id, ...schema }: JsonObject): ValidateFunction {
  const isModern =
    /20(19|20)-/.test(String($schema)) || JSON.stringify(schema).includes('"prefixItems"');
  // With no loader, a reference outside the schema is an error and is never fetched.
  return (isModern ? new Ajv2020(OPTIONS) : new Ajv(OPTIONS)).compile(schema);
}

const compileText = memoize((text) => compile(JSON.parse(text)), 200);

/** Throws if the schema is not valid. The traces of a batch share theirs, so each compiles once. */
export const compileSchema = (schema: JsonObject): ValidateFunction =>
  compileText(JSON.stringify(schema));
