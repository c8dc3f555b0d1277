import { InputError } from "@pickled/system";
import ts from "typescript";
import type { ApiReader, OpenApiOptions } from "../reader.ts";
import { checkFile } from "./check-file.ts";
import { findLine } from "./compiler.ts";
import { listDeprecations } from "./list-deprecations.ts";
import { locatePackage } from "./packages.ts";
import { Product } from "./product.ts";
import { prepareProgram } from "./program.ts";
import { readSnippets } from "./read-snippets.ts";
import { createResolver } from "./resolver.ts";
import { createScriptSearch } from "./runtime.ts";
import { parseScript } from "./snippets.ts";

/** A checker keeps every type that it has met, so it is replaced after this many snippets. */
const SNIPPETS_PER_CHECKER = 400;

/** It tripped over odd code, which may not cost the answer that was paid for. */
const isCompilerFailure = (error: unknown): boolean =>
  error instanceof Error && /^.*\n.*typescript\.js:/.test(error.stack ?? "");

function refuseFaultyPrelude(product: Product, code: string): void {
  const file = parseScript(code);
  const refuse = (line: number, problem: string): never => {
    const message = `Line ${line + 1} of api.prelude ${problem}. Correct it.`;
    throw new InputError({ code: "api-bad-prelude", message });
  };
  for (const { start, messageText } of file.parseDiagnostics) {
    const reason = ts.flattenDiagnosticMessageText(messageText, " ");
    refuse(file.getLineAndCharacterOfPosition(start).line, `is not TypeScript (${reason})`);
  }
  for (const { node, problem, name } of checkFile(product, file).remarks) {
    if (problem === "unknown") refuse(findLine(node), `uses "${name}", which the product lacks`);
  }
}

/** Reads JavaScript and TypeScript against packages' own types. It runs none of either. */
export function openReader({ dir, prelude = "", ...options }: OpenApiOptions): ApiReader {
  const packages = options.packages.map((name) => locatePackage(dir, name));
  const resolve = createResolver(packages);
  const createProgram = prepareProgram(packages, resolve);
  let product = new Product(createProgram(), packages, resolve);
  const isInScripts = createScriptSearch(packages);
  let served = 0;
  refuseFaultyPrelude(product, prelude);

  return {
    packages: packages.map(({ name, version }) => ({ name, version })),
    listDeprecations: () => listDeprecations(product),
    read(request) {
      if (served > SNIPPETS_PER_CHECKER) {
        product = new Product(createProgram(), packages, resolve);
        served = 0;
      }
      served += request.snippets.length;
      try {
        return readSnippets({ product, prelude, isInScripts, ...request });
      } catch (error) {
        // The checker was left half way through a type.
        served = Infinity;
        if (error instanceof RangeError) return "too-large";
        if (isCompilerFailure(error)) return "compiler-failed";
        throw error;
      }
    },
  };
}
