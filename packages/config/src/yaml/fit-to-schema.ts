import { isRecord } from "@pickled/system/internal";
import { followRef } from "./follow-ref.ts";
import type { YamlPath } from "./values.ts";

/** The parts of a JSON Schema that say which type belongs where. */
export interface SchemaShape {
  $ref?: string;
  type?: string | string[];
  items?: SchemaShape;
  properties?: Record<string, SchemaShape>;
  additionalProperties?: SchemaShape | boolean;
}

export interface FitOptions {
  value: unknown;
  schema: SchemaShape;
  /**
   * Rewrites each text that the schema knows of. `path` is reused between calls: copy it to keep
   * it.
   */
  rewrite?: (text: string, path: YamlPath) => string;
}

const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$|^0x[\da-f]+$/i;

/**
 * Copies a document that was read with `scalars: "text"`, making numbers and booleans only where
 * the schema asks for them. A list or mapping that was left empty, as when its entries are
 * commented out, counts as absent.
 */
export function fitToSchema({ value: document, schema: root, rewrite }: FitOptions): unknown {
  const path: (string | number)[] = [];

  function fitChild(
    value: unknown,
    step: string | number,
    schema: SchemaShape | boolean | undefined,
  ): unknown {
    if (typeof schema !== "object") return value;
    path.push(step);
    const fitted = fit(value, schema.$ref ? (followRef(root, schema.$ref) as SchemaShape) : schema);
    path.pop();
    return fitted;
  }

  function fit(
    value: unknown,
    { type, items, properties = {}, additionalProperties }: SchemaShape,
  ): unknown {
    if (typeof value === "string") {
      const text = rewrite ? rewrite(value, path) : value;
      if ((type === "number" || type === "integer") && DECIMAL.test(text.trim()))
        return Number(text);
      return type === "boolean" && /^(true|false)$/i.test(text)
        ? text.toLowerCase() === "true"
        : text;
    }
    if (Array.isArray(value)) return value.map((item, index) => fitChild(item, index, items));
    if (!isRecord(value)) return value;
    const entries: [string, unknown][] = [];
    for (const [key, item] of Object.entries(value)) {
      const known = Object.hasOwn(properties, key) ? properties[key] : undefined;
      if (item === null && (known?.type === "array" || known?.type === "object")) continue;
      entries.push([key, fitChild(item, key, known ?? additionalProperties)]);
    }
    return Object.fromEntries(entries);
  }

  return fit(document, root);
}
