import { createHash } from "node:crypto";
import { joinText } from "./request.ts";
import type { Json, Usage } from "./types.ts";

export const countTokens = (text: string): number => Math.ceil(text.length / 4);

/** What one request reads and writes. Its writes can be read once `commit` is called. */
export interface CacheUse {
  usage: Omit<Usage, "output">;
  commit(): void;
}

/**
 * Anthropic's rules: a prefix ends at a marked block, has a minimum length, and must match exactly.
 */
export class PromptCache {
  readonly #minTokens: number;
  readonly #readable = new Set<string>();

  constructor(minTokens = 1024) {
    this.#minTokens = minTokens;
  }

  use(body: Json): CacheUse {
    const blocks = [
      body.tools ?? [],
      body.system ?? [],
      ...body.messages.map((one: Json) => one.content),
    ].flat();
    const hash = createHash("sha256").update(body.model);
    const marked: string[] = [];
    let total = 0;
    let read = 0;
    let written = 0;
    for (const block of blocks) {
      const text = joinText(block) || JSON.stringify({ ...block, cache_control: undefined });
      const prefix = hash.update(`${text}\0`).copy().digest("hex");
      total += countTokens(text);
      if (!block.cache_control || total < this.#minTokens) continue;
      if (this.#readable.has(prefix)) read = total;
      marked.push(prefix);
      written = total;
    }
    return {
      usage: { input: total - written, cacheRead: read, cacheWrite: written - read },
      commit: () => {
        for (const prefix of marked) this.#readable.add(prefix);
      },
    };
  }
}
