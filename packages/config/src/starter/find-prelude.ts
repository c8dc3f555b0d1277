const MIN_USES = 5;

function findCommonest(texts: string[]): string | undefined {
  const counts = new Map<string, number>();
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  const [text, uses = 0] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
  return uses >= MIN_USES ? text : undefined;
}

/** What most examples start with, and so what an answer is likeliest to leave out. */
export function findPrelude(name: string, code: string): string[] {
  const clauses = [...code.matchAll(/^import (\* as \w+|\{ \w+ \}|\w+) from ["']([^"']+)["']/gm)];
  const clause = findCommonest(clauses.flatMap(([, one = "", path]) => (path === name ? one : [])));
  if (clause === undefined) return [];
  const made = /(\w+)\W*$/.exec(clause)?.[1];
  const instances = [...code.matchAll(/^const (\w+) = new (\w+)[<(]/gm)];
  const instance = findCommonest(
    instances.flatMap(([, one = "", type]) => (type === made ? one : [])),
  );
  return [
    `import ${clause} from "${name}";`,
    ...(instance ? [`declare const ${instance}: ${made};`] : []),
  ];
}
