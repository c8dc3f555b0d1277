import { existsSync } from "node:fs";
import { cp, mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { transform } from "esbuild";
import type { Options } from "tsup";

const LIBRARIES = ["esnext", "dom", "dom.iterable", "dom.asynciterable"];
const require = createRequire(new URL("../../../packages/api/package.json", import.meta.url));

/** The compiler, and the `lib.*.d.ts` files that it looks for beside itself, less their comments. */
async function shrinkCompiler(into: string): Promise<void> {
  const compiler = require.resolve("typescript");
  await mkdir(into, { recursive: true });
  const { code } = await transform(await readFile(compiler, "utf8"), { minify: true });
  await writeFile(`${into}/typescript.js`, code);
  const names = new Set(LIBRARIES);
  for (const name of names) {
    const text = await readFile(`${dirname(compiler)}/lib.${name}.d.ts`, "utf8");
    for (const [, needed = ""] of text.matchAll(/<reference lib="(.+?)"/g)) names.add(needed);
    const bare = text.replace(/^[ \t]*\/\*\*[\s\S]*?\*\/\s*?\n/gm, "");
    await writeFile(`${into}/lib.${name}.d.ts`, bare);
  }
}

/** Puts TypeScript beside the bundle. Shrinking it would double each build, so that is done once. */
export function bundleCompiler(outDir: string): NonNullable<Options["esbuildPlugins"]>[number] {
  const kept = `node_modules/.cache/typescript-${require("typescript/package.json").version}`;
  return {
    name: "bundle-compiler",
    setup(build) {
      build.onResolve({ filter: /^typescript$/ }, ({ path }) => ({ path, namespace: "beside" }));
      build.onLoad({ filter: /^typescript$/, namespace: "beside" }, () => ({
        contents: 'const file = "./typescript.js"; export default require(file);',
      }));
      build.onEnd(async () => {
        if (!existsSync(kept))
          await shrinkCompiler(`${kept}.new`).then(() => rename(`${kept}.new`, kept));
        await cp(kept, outDir, { recursive: true });
      });
    },
  };
}
