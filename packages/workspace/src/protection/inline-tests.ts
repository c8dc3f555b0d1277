/** An inline test, test module or helper, from its first attribute to its end. */
interface TestItem {
  /** The modules around it, then its own name. */
  path: string;
  start: number;
  end: number;
}

const TOKEN =
  /\/\/[^\n]*|\/\*.*?\*\/|\bb?r(#*)".*?"\1|"(?:\\.|[^"\\])*"|'(?:\\[^']*|[^'\\])'|'\\''|#!?\[|\w+|\S/gsu;
const TEST_ATTRIBUTE = /#\[(cfg\((all\(([\w=]+,)*)?test[,)]|(\w+::)*(rs)?test[\](])/;

function scan(text: string): { items: TestItem[]; ends: Map<string, number> } {
  const items: TestItem[] = [];
  const ends = new Map([["", text.length]]);
  const open: { name?: string; start?: number }[] = [];
  const currentPath = (): string => open.map(({ name }) => `${name ?? "{"}/`).join("");
  let head: { start: number; attributes: string; words: string[] } | undefined;
  let brackets = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (/^\/[/*]/.test(token)) continue;
    head ??= { start: index, attributes: "", words: [] };
    if (head.words.length === 0 && !token.includes('"')) head.attributes += token;
    if (/^(#!?)?\[$|^\($/.test(token)) brackets++;
    else if (token === "]" || token === ")") {
      brackets--;
      if (brackets === 0 && head.words.length === 0 && text.startsWith("#!", head.start))
        head = undefined;
    } else if (brackets > 0) continue;
    else if (token === "}") {
      const path = currentPath();
      const { start } = open.pop() ?? {};
      ends.set(path, index);
      if (start !== undefined) items.push({ path, start, end: index + 1 });
      head = undefined;
    } else if (token === "{" || token === ";") {
      const name = / (?:mod|fn|const|static|macro_rules !) (?!fn )(\w+)/.exec(
        ` ${head.words.join(" ")}`,
      )?.[1];
      const isTest =
        name !== undefined &&
        TEST_ATTRIBUTE.test(head.attributes) &&
        open.every((block) => block.start === undefined);
      const start = isTest ? head.start : undefined;
      // A constant's value may be a block, which does not end it.
      const isValue = head.words.includes("=") && !head.words.includes("fn") && token === "{";
      if (token === "{") open.push({ name, start: isValue ? undefined : start });
      else if (start !== undefined)
        items.push({ path: `${currentPath()}${name}/`, start, end: index + 1 });
      head = undefined;
    } else head.words.push(token);
  }
  return { items, ends };
}

/** The text of a Rust file's inline tests. */
export const readInlineTests = (text: string): string[] =>
  scan(text).items.map(({ start, end }) => text.slice(start, end));

/** The agent's Rust file with the fixture's inline tests in place of its own. */
export function mergeInlineTests(original: string, edited: string): string {
  const wanted = scan(original).items;
  const { items, ends } = scan(edited);
  const edits = items.map(({ path, start, end }) => {
    const index = wanted.findIndex((item) => item.path === path);
    const [own] = index < 0 ? [] : wanted.splice(index, 1);
    if (own) return { start, end, text: original.slice(own.start, own.end) };
    return { start: edited.slice(0, start).trimEnd().length, end, text: "" };
  });
  for (const { path, start, end } of wanted) {
    const at = ends.get(path.replace(/[^/]+\/$/, "")) ?? edited.length;
    edits.push({ start: at, end: at, text: `\n${original.slice(start, end)}\n` });
  }
  return edits
    .sort((left, right) => right.start - left.start)
    .reduce((text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end), edited);
}

/** A C file's `#ifdef TEST` block, up to its `#else` or `#endif`, with one level of others in it. */
const TEST_BLOCK =
  /^# *if(def +| +defined[ (]*)\w*TEST\w*\b(?:(?!^# *(if|el|endif))[\s\S]|^# *if[\s\S]*?^# *endif)*/gm;
const holdsTests = (block: string): boolean => /\n[\s\S]*(main|assert|test)\w*\s*\(/i.test(block);

export const readTestBlocks = (text: string): string[] =>
  text.match(TEST_BLOCK)?.filter(holdsTests) ?? [];

/** The agent's C file with the fixture's test blocks in place of its own. */
export function mergeTestBlocks(original: string, edited: string): string {
  const wanted = readTestBlocks(original);
  const merged = edited.replace(
    TEST_BLOCK,
    (block) => (holdsTests(block) && wanted.shift()) || block,
  );
  return merged + wanted.map((block) => `\n${block}#endif\n`).join("");
}
