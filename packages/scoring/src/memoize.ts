const CAPACITY = 5000;

/**
 * Remembers a function of a string. The memory is bounded, as a server may see new phrases without
 * end.
 */
export function memoize<Value>(compute: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key: string): Value => {
    if (known.has(key)) return known.get(key) as Value;
    if (known.size >= CAPACITY) known.clear();
    const value = compute(key);
    known.set(key, value);
    return value;
  };
}

/** Makes a value when it is first asked for. */
export function once<Value>(make: () => Value): () => Value {
  let made: { value: Value } | undefined;
  return (): Value => {
    made ??= { value: make() };
    return made.value;
  };
}
