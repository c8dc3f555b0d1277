import { listInlineCode, type Passage } from "./passages.ts";

export const NAME = /--?[A-Za-z][\w-]*|[A-Za-z_$][\w$]*/g;
export const IMPORTED =
  /^\s*(?:from\s+\w\S*\s+)?import\s([^;'"]*?(?=\bfrom\s*['"][^.])|[\w, ]+$)/gm;

/** How a body of docs uses its words. */
export class Vocabulary {
  readonly #spellings = new Map<string, number>();
  readonly #documented = new Set<string>();
  readonly #imported = new Set<string>();
  readonly #passagesWith = new Map<string, number>();
  readonly size: number;

  constructor(passages: Passage[]) {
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
      for (const { text } of blocks) {
        for (const [, names = ""] of text.matchAll(IMPORTED)) {
          for (const name of names.match(NAME) ?? []) this.#imported.add(name);
        }
      }
      const code = [quoted, ...blocks.map(({ text }) => text)].join(" ");
      for (const name of new Set(code.match(NAME))) count(this.#passagesWith, name);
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

  /** Whether some example imports a name from a package. */
  isImported(name: string): boolean {
    return this.#imported.has(name);
  }

  countPassagesWith(name: string): number {
    return this.#passagesWith.get(name) ?? 0;
  }
}
