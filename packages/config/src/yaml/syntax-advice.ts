/**
 * Signs of a slip, in the line on which the parser gave up, each with its fix. The first that fits
 * is given.
 */
const SLIPS: [sign: RegExp, advice: string][] = [
  [/^(<{7}|={7}|>{7})/, "This is a merge conflict marker: resolve the conflict."],
  [/^```/, "This is a Markdown code fence: remove it, and the one that closes it."],
  [/^ *\t/, "Indent with spaces, not tabs."],
  [
    /^ *[\u00a0\u2000-\u200b\u3000]/,
    "The indentation holds a no-break or wide space: retype it with plain spaces.",
  ],
  [/[[{][^"']*\$\{/, "Inside [ ] or { }, put quotes around a value that holds ${…}."],
  [/"[^"]*\\[^"\\nt]/, "In double quotes a backslash starts an escape: use single quotes."],
  [/(^\s*-|:|[[,])\s*[`@%*!]/, "Put quotes around a value that starts with ` @ % * or !."],
  [/^[^"'[{#:]*: +[^\s"'[{#].*:( |$)/, 'Put quotes around a value that holds ": ".'],
];

/** How to mend a line that is not valid YAML. It never quotes the line, which may hold a secret. */
export function syntaxAdvice(text: string, line: number): string {
  const lines = text.split("\n", line);
  // This slip makes the parser give up only on a later line.
  const glued = lines.findIndex((one) => /^ *(-|[\w-]+:)\u00a0/.test(one));
  if (glued !== -1)
    return `Line ${glued + 1} has a no-break space where YAML needs a plain one: retype it.`;
  const start = (lines.at(-1) ?? "").slice(0, 2000);
  const slip = SLIPS.find(([sign]) => sign.test(start));
  return slip?.[1] ?? "Check the indentation, quotes and brackets here and just above.";
}
