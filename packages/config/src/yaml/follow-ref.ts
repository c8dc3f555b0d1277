/** The part of a schema that a `$ref` names. The build uses it too, so it imports nothing. */
export function followRef(root: unknown, ref: string): unknown {
  return ref
    .split("/")
    .slice(1)
    .reduce((part, key) => Object(part)[key], root);
}
