function fits(name: string, [first = "", ...rest]: string[]): boolean {
  const last = rest.pop();
  if (last === undefined) return name === first;
  let from = name.startsWith(first) ? first.length : -1;
  for (const part of rest) {
    const at = from === -1 ? -1 : name.indexOf(part, from);
    from = at === -1 ? -1 : at + part.length;
  }
  return from !== -1 && name.length - last.length >= from && name.endsWith(last);
}

/** Tests a name against patterns in which `*` stands for any text. */
export function toolMatcher(patterns: string[]): (name: string) => boolean {
  const parts = patterns.map((pattern) => pattern.split("*"));
  return (name) => parts.some((pattern) => fits(name, pattern));
}
