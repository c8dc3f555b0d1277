/** A part of a source file that tests the rest. */
interface InlineTest {
  name: string;
  /** The text that opens the module around it, if any. */
  parent?: string;
  start: number;
  end: number;
  /** What closes it when it is put back. One without this is restored only where it still stands. */
  ending?: string;
}

type Finder = (text: string) => InlineTest[];

const COMMENT_OR_STRING =
  /\/\/[^\n]*|\/\*.*?\*\/|\bb?r(#*)".*?"\1|"(?:\\.|[^"\\])*"|'(?:\\.[^']*|[^'\\])'/gsu;
const RUST_TEST =
  /(?:#\[[^\]]*\]\s*){0,9}?#\[(?:cfg\((?:all\((?:[\w=\s]+,\s*)*)?test[,)]|(?:\w+::)*(?:rs)?test[\](])[^{;]*?\b(?:(mod|fn|macro_rules!)|const|static)\s+(?!fn\b)(\w+)/g;
/** A C file's `#ifdef TEST` block, up to its `#else` or `#endif`, with one level of others in it. */
const C_TEST =
  /^# *if(def +| +defined[ (]*)\w*TEST\w*\b(?:(?!^# *(if|el|endif))[\s\S]|^# *if[\s\S]*?^# *endif)*/gm;
/** The examples of a Python docstring, and an example in a Rust doc comment. */
const DOCTEST =
  /^ *>>> [\s\S]*?(?="""|''')|^ *\/\/[/!] *```.*\s(?: *\/\/[/!].*\s+)*? *\/\/[/!] *```/gm;

function findParent(code: string, from: number): string | undefined {
  let [at, depth] = [from, 0];
  while (depth >= 0 && at-- > 0) depth += Number(code[at] === "}") - Number(code[at] === "{");
  return /\bmod \w+\s*\{$/.exec(code.slice(Math.max(0, at - 200), at + 1))?.[0];
}

export const findRustTests: Finder = (text) => {
  const code = text.replace(COMMENT_OR_STRING, (each) => " ".repeat(each.length));
  const tests: InlineTest[] = [];
  for (const { 0: head, 1: hasBody, 2: name = "", index: start } of code.matchAll(RUST_TEST)) {
    if (start < (tests.at(-1)?.end ?? 0)) continue;
    let [end, depth] = [start + head.length, 0];
    for (const char of code.slice(end)) {
      end += char.length;
      depth += Number("{[(".includes(char)) - Number("}])".includes(char));
      if (depth === 0 && (char === ";" || (hasBody && char === "}"))) break;
    }
    tests.push({ name, parent: findParent(code, start), start, end, ending: "\n" });
  }
  return tests;
};

export const findCTests: Finder = (text) =>
  [...text.matchAll(C_TEST)]
    .filter(([block]) => /\n[\s\S]*(main|assert|test)\w*\s*\(/i.test(block))
    .map(({ 0: block, index: start }) => ({
      name: "",
      start,
      end: start + block.length,
      ending: "#endif\n",
    }));

export const findDoctests: Finder = (text) =>
  [...text.matchAll(DOCTEST)].map(({ 0: block, index: start }) => {
    const end = start + block.length;
    const owners = block.endsWith("`")
      ? text
          .slice(end, end + 9999)
          .match(/^ *(pub\S* )?(\w+ )*(fn|struct|enum|trait) \w+/m)
          ?.slice(0, 1)
      : text.slice(Math.max(0, start - 9999), start).match(/^ *(async )?(def|class) \w+/gm);
    return { name: owners?.at(-1)?.replace(/.* /, "") ?? "", start, end };
  });

/** The agent's file with the fixture's inline tests in place of its own. */
export function restoreTests(
  find: Finder,
  original: string,
  edited: string,
  reference = original,
): string {
  const quote = ({ start, end }: InlineTest): string => original.slice(start, end);
  const wanted = find(original);
  let [merged, from] = ["", 0];
  for (const test of find(edited)) {
    const index = wanted.findIndex(
      ({ name, parent }) => name === test.name && parent === test.parent,
    );
    const [own] = index < 0 ? [] : wanted.splice(index, 1);
    // Of what the agent adds, only a Rust test can be cut out. An example is docs too, which the reference may update.
    if (own ? !(own.ending || reference.includes(quote(own))) : find !== findRustTests) continue;
    merged += edited.slice(from, test.start) + (own ? quote(own) : "");
    from = test.end;
  }
  return wanted.reduce((text, test) => {
    const { parent = "", ending } = test;
    const at = parent && text.includes(parent) ? text.indexOf(parent) + parent.length : text.length;
    return ending ? `${text.slice(0, at)}\n${quote(test)}${ending}${text.slice(at)}` : text;
  }, merged + edited.slice(from));
}
