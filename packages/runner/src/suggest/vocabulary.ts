import { listInlineCode, type Passage } from "./passages.ts";

export const NAME = /--?[A-Za-z][\w-]*|[A-Za-z_$][\w$]*/g;
const IMPORT =
  /^\s*(?:from\s+(\w\S*)\s+)?import\s(?:([^;'"]*?)\bfrom\s*['"]([^.][^'"]*)|([\w, ]+$))/gm;

function listImports(code: string): { path: string; names: string[] }[] {
  return [...code.matchAll(IMPORT)].map(([, module, listed, path, bare = ""]) => ({
    path: (module ?? path ?? bare).toLowerCase(),
    names: (listed ?? bare).match(NAME) ?? [],
  }));
}

/** How a body of docs uses its words. */
export class Vocabulary {
  readonly #spellings = new Map<string, number>();
  readonly #documented = new Set<string>();
  readonly #imported = new Set<string>();
  readonly #foreign = new Set<string>();
  readonly #passagesWith = new Map<string, number>();
  readonly size: number;

  constructor(passages: Passage[], product: string) {
    this.size = passages.length;
    const count = (counts: Map<string, number>, key: string): unknown =>
      counts.set(key, (counts.get(key) ?? 0) + 1);
    for (const { sentences, trail, blocks } of passages) {
      const prose = sentences.map(({ text }) => text);
      for (const text of prose) {
        const [, ...words] = text.replace(/`[^`]*`/g, "x").match(/[A-Za-z]\w*/g) ?? [];
        for (const word of words) count(this.#spellings, word);
      }
      const quoted = [...prose, trail.at(-1) ?? ""].flatMap(listInlineCode).join(" ");
      for (const name of quoted.match(NAME) ?? []) this.#documented.add(name);
      const code = [quoted, ...blocks.map(({ text }) => text)].join(" ");
      for (const name of new Set(code.match(NAME))) count(this.#passagesWith, name);
    }
    const imports = passages.flatMap(({ blocks }) =>
      blocks.flatMap(({ text }) => listImports(text)),
    );
    const word = product.toLowerCase().match(/[a-z]{3,}/)?.[0] ?? "";
    // Where no import is named after the product, any may be its own.
    const isNamed = imports.some(({ path }) => path.includes(word));
    for (const { path, names } of imports) {
      const known = !isNamed || path.includes(word) ? this.#imported : this.#foreign;
      for (const name of names) known.add(name);
    }
  }

  /** Whether a word keeps its capital in the middle of a sentence. */
  isProperName(word: string): boolean {
    if (/.[A-Z\d.]/.test(word)) return true;
    const uses = (spelling: string): number => this.#spellings.get(spelling) ?? 0;
    return /^[A-Z]/.test(word) && uses(word) > uses(word.toLowerCase());
  }

  /** Whether the docs' prose quotes a name as code, as it would not an example's own variable. */
  isDocumented(name: string): boolean {
    return this.#documented.has(name);
  }

  /** Whether some example imports a name from the product. */
  isImported(name: string): boolean {
    return this.#imported.has(name);
  }

  /** Whether examples import a name from other packages alone. */
  isForeign(name: string): boolean {
    return this.#foreign.has(name) && !this.#imported.has(name);
  }

  listOwnImports(code: string): string[] {
    return listImports(code).flatMap(({ names }) => names.filter((name) => this.isImported(name)));
  }

  countPassagesWith(name: string): number {
    return this.#passagesWith.get(name) ?? 0;
  }
}
