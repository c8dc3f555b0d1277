import { createReadStream } from "node:fs";
import { describeFileError, getErrno, InputError } from "./errors.ts";
import { formatBytes } from "./words.ts";

export interface ReadOptions {
  path: string;
  maxBytes: number;
  /** How messages name the file. Defaults to `path`. */
  label?: string;
}

/** Reads a stream to its end, and refuses as soon as it passes `maxBytes`. */
export async function readLimited(
  stream: AsyncIterable<Uint8Array>,
  maxBytes: number,
  label: string,
): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > maxBytes) {
      const message = `${label} is larger than the limit of ${formatBytes(maxBytes)}. Use a smaller file.`;
      throw new InputError({ code: "too-large", message });
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function readBytes({ path, maxBytes, label = path }: ReadOptions): Promise<Buffer> {
  try {
    return await readLimited(createReadStream(path), maxBytes, label);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError({
      code: getErrno(error) === "ENOENT" ? "file-not-found" : "file-unreadable",
      message: `Cannot read ${label}: ${describeFileError(error)}. Check the path.`,
    });
  }
}

/** UTF-8 bytes as text, without a byte order mark and with `\n` line ends. */
export function decodeText(bytes: Uint8Array, label: string): string {
  const notText = (): InputError =>
    new InputError({
      code: "not-utf8",
      message: `${label} is not UTF-8 text: it may be UTF-16, Windows-1252 or binary. Save it as UTF-8.`,
    });
  if (bytes.includes(0)) throw notText();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw notText();
  }
}

/** The one way to read a file that a person wrote. Every failure is an `InputError`. */
export async function readTextFile(options: ReadOptions): Promise<string> {
  return decodeText(await readBytes(options), options.label ?? options.path);
}
