import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { HarnessResult } from "../types.ts";

/** Keeps bytes compressed until they are needed, as a batch keeps some for each of its traces. */
export function pack(content: string | Buffer): () => Buffer {
  // zlib's result is a view of a larger block, which a copy lets go.
  const packed = Buffer.from(deflateRawSync(content, { level: 1, memLevel: 4 }));
  return () => inflateRawSync(packed);
}

/** The results of a batch, in a fraction of their size. */
export class PackedResults implements Iterable<HarnessResult> {
  readonly #results: (() => Buffer)[] = [];

  get length(): number {
    return this.#results.length;
  }

  push(result: HarnessResult): void {
    this.#results.push(pack(JSON.stringify(result)));
  }

  *[Symbol.iterator](): Generator<HarnessResult> {
    for (const unpack of this.#results) yield JSON.parse(unpack().toString());
  }
}
