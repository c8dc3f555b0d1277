import {
  AJV_OPTIONS,
  fitToSchema,
  type Problem,
  parseYaml,
  problemsError,
  schemaProblems,
} from "@pickled/config/internal";
import { InputError } from "@pickled/system/internal";
import { asRecord, isRecord, type JsonObject } from "@pickled/trace/internal";
import { Ajv } from "ajv";
import { FLAG, TEXT, wholeNumber } from "../checks/check.ts";
import { CHECKS } from "../checks/index.ts";

const NAME = {
  type: "string",
  pattern: "^[A-Za-z0-9_][A-Za-z0-9._-]{0,63}$",
  patternErrorMessage: "must be up to 64 letters, digits, dots, dashes and underscores",
};

const HARNESS_SCHEMA = {
  type: "object",
  additionalProperties: false,
  required: ["slug", "description", "version"],
  properties: {
    schemaVersion: { type: "integer", const: 1 },
    slug: NAME,
    description: TEXT,
    version: TEXT,
    extend: NAME,
    required_trace: {
      type: "object",
      additionalProperties: false,
      properties: {
        min_messages: wholeNumber(1),
        roles: {
          type: "array",
          items: { type: "string", enum: ["system", "user", "assistant", "tool"] },
        },
        tool_calls: FLAG,
        retrieved_documents: FLAG,
      },
    },
    checks: {
      type: "array",
      minItems: 1,
      items: {
        type: "object",
        required: ["check"],
        properties: { check: { type: "string", enum: [...CHECKS.keys()] } },
      },
    },
  },
};

const ajv = new Ajv({ ...AJV_OPTIONS, meta: false, validateSchema: false });
const CHECK_SCHEMAS = new Map(
  [...CHECKS].map(([name, { options, required = [] }]) => [
    name,
    {
      type: "object",
      additionalProperties: false,
      required,
      properties: { check: TEXT, id: NAME, ...options },
    },
  ]),
);

function findProblems(schema: object, value: unknown, prefix: (string | number)[] = []): Problem[] {
  const validate = ajv.compile(schema);
  return validate(value) ? [] : schemaProblems({ errors: validate.errors, value, prefix });
}

/**
 * Reads a user's harness file, or throws one `InputError` that lists every mistake with its line
 * and column.
 */
export async function validateDefinition(text: string, label: string): Promise<JsonObject> {
  const document = parseYaml({ text, label, scalars: "text" });
  const value = fitToSchema({ value: document.value ?? {}, schema: HARNESS_SCHEMA });
  const { schemaVersion, extend, checks } = asRecord(value);
  if (typeof schemaVersion === "number" && schemaVersion > 1) {
    const message =
      `${label} has schemaVersion ${schemaVersion}, and this Pickled reads version 1. ` +
      "Update Pickled.";
    throw new InputError({ code: "harness-invalid", message });
  }
  const required = [...HARNESS_SCHEMA.required, ...(extend === undefined ? ["checks"] : [])];
  const problems = findProblems({ ...HARNESS_SCHEMA, required }, value);
  // Expected arguments are compared with JSON, so there 1 and "1" differ.
  const typedChecks = asRecord(parseYaml({ text, label }).value).checks as unknown[];
  const ids = new Set<unknown>();

  const fitted = (Array.isArray(checks) ? checks : []).map(async (written: unknown, index) => {
    const name = String(asRecord(written).check);
    const schema = CHECK_SCHEMAS.get(name);
    if (!schema) return written;
    const path = ["checks", index];
    const entry = asRecord(fitToSchema({ value: written, schema }));
    if (isRecord(entry.arguments)) entry.arguments = asRecord(typedChecks[index]).arguments;
    const found = findProblems(schema, entry, path);
    const mistake = found.length === 0 ? await CHECKS.get(name)?.mistake?.(entry) : undefined;
    problems.push(...found, ...(mistake ? [{ path, message: `checks[${index}] ${mistake}` }] : []));
    if (entry.id !== undefined && ids.has(entry.id)) {
      problems.push({
        path: [...path, "id"],
        message: `the id "${entry.id}" is taken by an earlier check. Rename one.`,
      });
    }
    ids.add(entry.id);
    return entry;
  });
  const entries = await Promise.all(fitted);
  if (problems.length > 0) throw problemsError(document, problems, "harness-invalid");
  return { ...asRecord(value), checks: entries };
}
