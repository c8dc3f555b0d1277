import { readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname } from "node:path";

const WANTED = ["esnext", "dom", "dom.iterable", "dom.asynciterable"];

/** The bundled compiler looks for `lib.*.d.ts` beside itself. Their comments are most of their size. */
export async function copyCompilerLibraries(outDir: string): Promise<void> {
  const api = new URL("../../../packages/api/package.json", import.meta.url);
  const folder = dirname(createRequire(api).resolve("typescript"));
  const names = new Set(WANTED);
  for (const name of names) {
    const text = await readFile(`${folder}/lib.${name}.d.ts`, "utf8");
    for (const [, needed] of text.matchAll(/<reference lib="(.+?)"/g)) names.add(needed as string);
    await writeFile(
      `${outDir}/lib.${name}.d.ts`,
      text.replace(/^[ \t]*\/\*\*[\s\S]*?\*\/\s*?\n/gm, ""),
    );
  }
}
