import { Ajv, type ErrorObject } from "ajv";
import schema from "../../schema.json" with { type: "json" };

// A test checks the schema itself, so a reader does not pay for that.
const validate = new Ajv({
  strict: false,
  validateSchema: false,
  meta: false,
  code: { optimize: false },
}).compile(schema);

function describe({ instancePath, keyword, params, message }: ErrorObject): string {
  const path = instancePath
    .replace(/\/(\d+)(?=\/|$)/g, "[$1]")
    .replaceAll("/", ".")
    .slice(1);
  if (keyword === "required") return `${path || "it"} has no "${params.missingProperty}"`;
  return `${path} ${keyword === "enum" ? `must be one of ${params.allowedValues.join(", ")}` : message}`;
}

/** The first way in which a value breaks the receipt's schema. */
export function schemaProblem(value: unknown): string | undefined {
  const error = validate(value) ? undefined : validate.errors?.[0];
  return error && describe(error);
}
