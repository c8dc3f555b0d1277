import { Ajv } from "ajv";
import schema from "../../schema.json" with { type: "json" };
import { AJV_OPTIONS } from "../yaml/ajv-options.ts";
import type { SchemaError } from "../yaml/schema-problems.ts";

// Only a run from source compiles the schema here: builds swap this module out in scripts/precompile-validator.ts.
export const validate: { (data: unknown): boolean; errors?: SchemaError[] | null } = new Ajv(AJV_OPTIONS).compile(
  schema,
);
