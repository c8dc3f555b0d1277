import { asRecord } from "@pickled/system/internal";

type Schema = Record<string, unknown>;

const MAX_DEPTH = 4;

const listRequired = ({ required }: Schema): string[] => (Array.isArray(required) ? required : []);

function resolveReference(root: Schema, schema: Schema): Schema {
  const { $ref: reference } = schema;
  if (typeof reference !== "string" || !reference.startsWith("#/")) return schema;
  const keys = reference.split("/").slice(1);
  return keys.reduce((inner, key) => asRecord(inner[key]), root);
}

/** A property that two branches describe differently may take either form. */
function mergeProperties(schemas: Schema[]): Schema {
  const forms = new Map<string, Map<string, unknown>>();
  for (const [name, form] of schemas.flatMap((one) => Object.entries(asRecord(one.properties))))
    forms.set(name, (forms.get(name) ?? new Map()).set(JSON.stringify(form), form));
  return Object.fromEntries(
    [...forms].map(([name, distinct]) => {
      const anyOf = [...distinct.values()];
      return [name, anyOf.length === 1 ? anyOf[0] : { anyOf }];
    }),
  );
}

/**
 * A tool's input schema as one plain object, since the APIs refuse `anyOf`, `oneOf` and `allOf` at
 * its top. It allows all that the original does, and the server still checks each call.
 */
export function flattenSchema(schema: Schema, root = schema, depth = 0): Schema {
  const { anyOf, oneOf, allOf, ...own } = resolveReference(root, schema);
  const [parts = [], ...choices] = [allOf, anyOf, oneOf].map((list) =>
    Array.isArray(list) && depth < MAX_DEPTH
      ? list.map((branch) => flattenSchema(asRecord(branch), root, depth + 1))
      : [],
  );
  const inEveryChoice = choices.flatMap((branches) =>
    branches
      .flatMap(listRequired)
      .filter((name) => branches.every((branch) => listRequired(branch).includes(name))),
  );
  const required = [...new Set([...[own, ...parts].flatMap(listRequired), ...inEveryChoice])];
  const properties = mergeProperties([own, ...parts, ...choices.flat()]);
  return { ...own, type: "object", properties, ...(required.length > 0 && { required }) };
}
