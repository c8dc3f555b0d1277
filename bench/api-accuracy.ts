// Prints what `api` finds in a package's own docs, and how many planted names it catches.
// pnpm exec tsx --conditions=pickled-source bench/api-accuracy.ts <project> <package> <docs folder>
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import ts from "typescript";
import { isOffered, toSnippet } from "../packages/api/src/blocks.ts";
import { openApi } from "../packages/api/src/index.ts";
import { findLine, visitAll } from "../packages/api/src/typescript/compiler.ts";
import { locatePackage } from "../packages/api/src/typescript/packages.ts";
import { Product } from "../packages/api/src/typescript/product.ts";
import { prepareProgram } from "../packages/api/src/typescript/program.ts";
import { createResolver } from "../packages/api/src/typescript/resolver.ts";
import { Scope } from "../packages/api/src/typescript/scope.ts";
import { parseSnippet } from "../packages/api/src/typescript/snippets.ts";
import type { SourceDocument } from "../packages/scoring/src/index.ts";
import { assignRoles, readDocument } from "../packages/scoring/src/internal.ts";

const [dir = ".", name = "", docs = "."] = process.argv.slice(2);
const api = await openApi({ dir: resolve(dir), packages: [name] });
const packages = [locatePackage(resolve(dir), name)];
const resolver = createResolver(packages);
const product = new Product(prepareProgram(packages, resolver)(), packages, resolver);

/** An imported name, a member or a key that the compiler itself traces to the product. */
function isKnownName(node: ts.Node): node is ts.Identifier {
  if (!ts.isIdentifier(node)) return false;
  const { parent } = node;
  if (ts.isPropertyAssignment(parent) && parent.name === node) {
    const type = product.checker.getContextualType(parent.parent)?.getNonNullableType();
    return product.owns(type?.getProperty(node.text));
  }
  const isMember =
    (ts.isPropertyAccessExpression(parent) && parent.name === node) ||
    (ts.isQualifiedName(parent) && parent.right === node);
  const isImport = ts.isImportSpecifier(parent) && !parent.propertyName;
  const symbol = isMember || isImport ? product.checker.getSymbolAtLocation(node) : undefined;
  return symbol !== undefined && product.owns(product.followAlias(symbol));
}

/** For each block, its count of names picks one to misspell. */
function listPlants(page: SourceDocument): { blocks: number; plants: [number, string][] } {
  const scope = new Scope();
  const plants: [number, string][] = [];
  let blocks = 0;
  for (const block of readDocument(page).codeBlocks) {
    const file = parseSnippet(toSnippet(block));
    if (!file) continue;
    scope.lend(file);
    scope.add(file);
    blocks++;
    const names: [number, string][] = [];
    visitAll(file, (node) => {
      const line = block.firstLine + findLine(node);
      if (isKnownName(node) && isOffered(block, line)) names.push([line, node.text]);
    });
    const picked = names[block.text.length % names.length];
    if (picked) plants.push(picked);
  }
  return { blocks, plants };
}

function isCaught(page: SourceDocument, line: number, word: string): boolean | undefined {
  const lines = page.text.split("\n");
  const [before, after, ...more] = (lines[line - 1] ?? "").split(new RegExp(`\\b${word}\\b`));
  if (after === undefined || more.length > 0) return undefined;
  const text = lines.with(line - 1, `${before}${word}Zq${after}`).join("\n");
  return api.checkPage({ ...page, text }).findings.some((finding) => finding.word === `${word}Zq`);
}

const files = readdirSync(docs, { recursive: true, encoding: "utf8" });
const pages = assignRoles(
  files
    .filter((file) => /\.mdx?$/.test(file) && !file.includes("node_modules"))
    .map((file) => ({ file, text: readFileSync(join(docs, file), "utf8") })),
).filter((page) => readDocument(page).role === "current");

const totals = { blocks: 0, unknown: 0, planted: 0, caught: 0 };
for (const page of pages) {
  for (const { line, name: found, problem } of api.checkPage(page).findings) {
    if (problem !== "unknown") continue;
    totals.unknown++;
    console.log(`unknown ${page.file}:${line} ${found}`);
  }
  const { blocks, plants } = listPlants(page);
  totals.blocks += blocks;
  // Each plant reads its page again, so a long page gives a few, evenly spread.
  const step = Math.ceil(plants.length / Math.max(3, plants.length / 8));
  for (const [line, word] of plants.filter((_, index) => index % step === 0)) {
    const caught = isCaught(page, line, word);
    if (caught === undefined) continue;
    totals.planted++;
    if (caught) totals.caught++;
    else console.log(`missed ${page.file}:${line} ${word}`);
  }
}
console.log(name, api.packages[0]?.version, totals);
