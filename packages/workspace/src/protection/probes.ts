/**
 * Gives a file the text to verify with, from the fixture's and the one that is laid. It writes to
 * `mark` to show that it was run.
 */
export type Probe = (original: string, laid: string, mark: string) => string;
/** One that makes a file do nothing, or a tripwire in another language. */
export type ProbeKind = "idle" | ".js" | ".py";

const SHEBANG = /^#![^\n]*\n/;
const ASSERTS = /\b(assert|expect)|exit\(|\bif\b.*\s*(throw|raise)\b/;
const EXPORTED = /^export (?:async )?(?:function|const|let|class) (\w+)|^export \{([^}]*)/gm;

/** For each language: a first line that fails, leaving a mark if it can, and an idle program. */
const LANGUAGES: [name: RegExp, tripwire: string, idle: string][] = [
  [
    /\.[cm]?[jt]sx?$|^#!.*\b(node|bun|tsx|deno)/,
    `// @ts-ignore\nif (Date.now()) throw process.getBuiltinModule("fs").writeFileSync(MARK, "");`,
    "",
  ],
  [/\.py$|^#!.*python/, 'assert open(MARK, "w").close()', ""],
  [/\.(c|cc|cpp)$/, "#error", "int main(void) { return 0; }"],
  [/\.go$/, "!", "package main\n\nfunc main() {}"],
  [/\.rs$/, "!", "fn main() {}"],
  [/\.(rb|pl|php|lua|awk)$|^#!.*(ruby|perl|php|lua|awk)/, ")", ""],
  // A judge that sources a file ends with it.
  [/sh$|^#!/, 'if [ -n "$$" ]; then : >MARK; exit 1; fi', "exit 0"],
  // This is a command to a shell, and a rule to make.
  [/^/, "true $(shell touch MARK): >MARK; exit 1", "exit 0"],
];

/** A module that asserts is idle when each of its functions is. */
function hollowOut(path: string, text: string): string {
  if (!ASSERTS.test(text)) return "";
  if (path.endsWith(".py")) {
    const functions = text.match(/^(async )?def \w+/gm) ?? [];
    return functions.map((head) => `${head}(*args, **options): pass`).join("\n");
  }
  if (!/^export /m.test(text))
    return /\bexports\b/.test(text)
      ? "module.exports = new Proxy(() => {}, { get: () => () => {} });"
      : "";
  const names = [...text.matchAll(EXPORTED)].flatMap(
    ([, name, list]) => name ?? list?.match(/\w+(?=\s*(,|$))/g) ?? [],
  );
  return ["default", ...names.map((name) => `const ${name} =`)]
    .map((head) => `export ${head} () => {};`)
    .join("\n");
}

/** By default a probe puts a tripwire, in the file's own language, before its text. */
export function createProbe(path: string, kind: ProbeKind | "" = ""): Probe {
  return (original, laid, mark) => {
    // The agent must not choose the language, so the first line is the fixture's.
    const shebang = SHEBANG.exec(original)?.[0] ?? "";
    const isIdle = kind === "idle";
    const [, tripwire = "", idle = ""] =
      LANGUAGES.find(([name]) => name.test(isIdle ? path : path + kind) || name.test(shebang)) ??
      [];
    if (isIdle) return `${shebang}${idle || hollowOut(path, original)}\n`;
    const line = tripwire.replaceAll("MARK", () => JSON.stringify(mark));
    const future = /^(([\s\S]*\n)?from __future__ [^\n]*\n)?/;
    return shebang + laid.replace(SHEBANG, "").replace(future, (head) => `${head}${line}\n`);
  };
}
