import {
  asRecord,
  closestName,
  didYouMean,
  groupDigits,
  isRecord,
  quantify,
} from "@pickled/system/internal";
import type { Problem } from "./problems.ts";
import { asList, describePath, listWords, type YamlPath } from "./values.ts";

/** The parts of an ajv error that messages use. The last three need ajv's `verbose` option. */
export interface SchemaError {
  keyword: string;
  instancePath: string;
  schemaPath: string;
  params: Record<string, unknown>;
  message?: string;
  data?: unknown;
  schema?: unknown;
  parentSchema?: Record<string, unknown>;
}

const TYPE_WORDS: Record<string, string> = {
  string: "text",
  integer: "a whole number",
  number: "a number",
  boolean: "true or false",
  array: "a list",
  object: "a mapping of keys to values",
};

const BOUND_WORDS: Record<string, string> = {
  ">=": "at least",
  "<=": "at most",
  ">": "over",
  "<": "under",
};

/** A JSON pointer as a path, with numbers where the document has lists. */
export function pathOfPointer(pointer: string, document: unknown): YamlPath {
  let value = document;
  return pointer
    .split("/")
    .slice(1)
    .map((escaped) => {
      const key = escaped.replaceAll("~1", "/").replaceAll("~0", "~");
      const step = Array.isArray(value) ? Number(key) : key;
      value = Array.isArray(value) ? value[Number(key)] : asRecord(value)[key];
      return step;
    });
}

const knownKeys = (error: SchemaError): string[] =>
  Object.keys(asRecord(error.parentSchema?.properties));

/** The keys of a `oneOf` or `anyOf` that only asks for one key or another. */
function alternativeKeys(schema: unknown): string[] {
  return asList(schema).flatMap((branch) => asList(asRecord(branch).required).map(String));
}

function wrongType({ params, data, parentSchema }: SchemaError): string {
  const types = String(params.type).split(",");
  const expected = listWords(
    types.map((type) => TYPE_WORDS[type] ?? type),
    "or",
  );
  const keys = Object.keys(asRecord(parentSchema?.properties));
  if (types.includes("string") && types.includes("object"))
    return `must be an id, or a mapping with the keys ${listWords(keys, "and")}.`;
  if (types.includes("string")) {
    if (data === null)
      return 'is empty. Give it a value, and put quotes around a literal "null" or a leading "#".';
    if (isRecord(data))
      return 'must be text, not a mapping. Put quotes around text that holds ": " or starts with "{".';
    return Array.isArray(data)
      ? "must be text, not a list."
      : "must be text. Put quotes around it.";
  }
  if (types.includes("object") && keys.length > 0)
    return `must be a mapping. Its keys are ${listWords(keys, "and")}.`;
  if (data === null || data === "") return `is empty, and must be ${expected}.`;
  if (types.includes("array"))
    return 'must be a list. Put it in [ ], or start each entry with "- ".';
  return `must be ${expected}.`;
}

function unknownKey(error: SchemaError, key: string): string {
  if (/^[\u00a0\u2000-\u200b\u3000]/.test(key))
    return "has a line indented with no-break spaces. Retype them as plain ones.";
  const known = knownKeys(error);
  const isSplitText = asRecord(error.data)[key] === null && /\s/.test(key);
  const advice = isSplitText
    ? " Inside { }, put quotes around text that holds a comma."
    : didYouMean(key, known) ||
      (known.length > 0 ? ` Its keys are ${listWords(known, "and")}.` : " Remove it.");
  return `has the unknown key "${key}".${advice}`;
}

function complaint(error: SchemaError): string {
  const { keyword, params, data, parentSchema } = error;
  switch (keyword) {
    case "type":
      return wrongType(error);
    case "required":
      return `needs the key "${params.missingProperty}". Add it.`;
    case "dependencies":
      return `has "${params.property}", which goes only with "${params.missingProperty}". Remove it.`;
    case "const":
      return `must be ${params.allowedValue}.`;
    case "enum": {
      const allowed = asList(params.allowedValues).map(String);
      const typed = typeof data === "string" ? data : "";
      const found = typed !== "" && typed.length <= 40 ? `, not "${typed}"` : "";
      return `must be ${listWords(allowed, "or")}${found}.${didYouMean(typed, allowed)}`;
    }
    case "minimum":
    case "maximum":
    case "exclusiveMinimum":
    case "exclusiveMaximum": {
      const limit = Number.isInteger(params.limit)
        ? groupDigits(Number(params.limit))
        : params.limit;
      return `must be ${BOUND_WORDS[String(params.comparison)]} ${limit}, not ${data}.`;
    }
    case "minItems":
    case "minProperties":
      return `needs at least ${quantify(Number(params.limit), "entry", "entries")}.`;
    case "minLength":
    case "pattern":
      if (String(data).trim() === "") return "is empty. Give it a value.";
      return `${parentSchema?.patternErrorMessage ?? error.message}.`;
    case "oneOf":
    case "anyOf": {
      const keys = alternativeKeys(error.schema);
      if (keys.length === 0) return "has none of the forms that it may take.";
      return `needs ${keyword === "oneOf" ? "exactly" : "at least"} one of ${listWords(keys, "and")}.`;
    }
    default:
      return `${error.message}.`;
  }
}

/** Leaves out what only repeats another error, so that one slip gives one line. */
function withoutEchoes(errors: SchemaError[]): SchemaError[] {
  const mistyped = new Set(
    errors.filter(({ keyword }) => keyword === "type").map((error) => error.instancePath),
  );
  const misspelt = new Set(
    errors
      .filter(({ keyword }) => keyword === "additionalProperties")
      .map(
        (error) =>
          `${error.instancePath}/${closestName(String(error.params.additionalProperty), knownKeys(error))}`,
      ),
  );
  return errors.filter(({ keyword, instancePath, schemaPath, params, schema }) => {
    if (keyword === "if" || /\/(oneOf|anyOf)\/\d+\//.test(schemaPath)) return false;
    if (
      keyword !== "type" &&
      keyword !== "oneOf" &&
      keyword !== "anyOf" &&
      mistyped.has(instancePath)
    )
      return false;
    const isChoice = keyword === "oneOf" || keyword === "anyOf";
    if (isChoice && mistyped.has(instancePath) && alternativeKeys(schema).length > 0) return false;
    const wanted = isChoice
      ? alternativeKeys(schema)
      : params.missingProperty
        ? [params.missingProperty]
        : [];
    return !wanted.some((key) => misspelt.has(`${instancePath}/${key}`));
  });
}

/**
 * Words ajv's errors for people. `prefix` is the path of `value`, where it is only a part of its
 * document.
 */
export function schemaProblems(options: {
  errors: SchemaError[] | null | undefined;
  value: unknown;
  prefix?: YamlPath;
}): Problem[] {
  return withoutEchoes(options.errors ?? []).map((error): Problem => {
    const path = [...(options.prefix ?? []), ...pathOfPointer(error.instancePath, options.value)];
    const subject = describePath(path);
    if (error.keyword === "additionalProperties") {
      const key = String(error.params.additionalProperty);
      return { path: [...path, key], at: "key", message: `${subject} ${unknownKey(error, key)}` };
    }
    const message = `${subject} ${complaint(error)}`;
    if (error.keyword === "dependencies")
      return { path: [...path, String(error.params.property)], at: "key", message };
    return { path, at: isRecord(error.data) ? "key" : "value", message };
  });
}
