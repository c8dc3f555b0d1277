import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

interface Chunk {
  exports: unknown;
  script: Script;
}

/** The bundle's files that have been loaded, by name. */
export const chunks = new Map<string, Chunk>();

export const findCodeCache = (name: string): string => join(__dirname, `${name}.cache`);

/**
 * `require`, with the bytecode that the build saved for the bundle's files. Compiling them is half
 * of a short run. Another version of Node refuses that bytecode, and compiles the source as usual.
 */
export function loadChunk(name: string): unknown {
  if (!name.startsWith("./")) return require(name);
  const loaded = chunks.get(name);
  if (loaded) return loaded.exports;

  const filename = join(__dirname, name);
  const cache = findCodeCache(name);
  const source = `(function(exports,require,module,__filename,__dirname){${readFileSync(filename, "utf8")}\n})`;
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
  const chunk = { exports: {}, script: new Script(source, { filename, cachedData }) };
  chunks.set(name, chunk);
  chunk.script.runInThisContext()(chunk.exports, loadChunk, chunk, filename, __dirname);
  return chunk.exports;
}
