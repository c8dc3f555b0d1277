/** Keeps the last `maxBytes` of a stream. */
export class OutputTail {
  readonly #maxBytes: number;
  #chunks: Buffer[] = [];
  #held = 0;
  #seen = 0;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  add(chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.#held += chunk.length;
    this.#seen += chunk.length;
    if (this.#held > 2 * this.#maxBytes) {
      this.#chunks = [this.#tail()];
      this.#held = this.#maxBytes;
    }
  }

  get truncated(): boolean {
    return this.#seen > this.#maxBytes;
  }

  text(): string {
    return this.#tail().toString("utf8");
  }

  #tail(): Buffer {
    return Buffer.concat(this.#chunks).subarray(-this.#maxBytes);
  }
}
