import { Ajv } from "ajv";
import schema from "../../schema.json" with { type: "json" };
import { AJV_OPTIONS } from "../yaml/ajv-options.ts";
import type { SchemaError } from "../yaml/schema-problems.ts";

type Validate = { (data: unknown): boolean; errors?: SchemaError[] | null };

// Only a run from source compiles here: builds swap this module out in
// scripts/precompile-validator.ts.
export const validate: Validate = new Ajv(AJV_OPTIONS).compile(schema);
