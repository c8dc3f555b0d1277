// Cuts code that is known to work into answers, and prints each that `api` would veto.
// pnpm exec tsx --conditions=pickled-source bench/api-real-code.ts <project> <package> <folder>…
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import ts from "typescript";
import { openApi } from "../packages/api/src/index.ts";

const ANSWER_LINES = 40;
const MAX_ANSWERS = 600;
const SUITE = /^(?:describe|suite|context)\b/;

const [dir = ".", name = "", ...folders] = process.argv.slice(2);

function findOwnRoot(folder: string): string | undefined {
  const manifest = join(folder, "package.json");
  if (existsSync(manifest) && JSON.parse(readFileSync(manifest, "utf8")).name === name) {
    return folder;
  }
  return dirname(folder) === folder ? undefined : findOwnRoot(dirname(folder));
}

/** A package's own tests load it by a relative path, where a user would write its name. */
function readAsUser(file: string): string {
  const root = findOwnRoot(dirname(file));
  const entry = new RegExp(`^(?:src|lib|dist)?/?(?:index|${name.replace(/.*\//, "")})?$`);
  return readFileSync(file, "utf8").replace(
    /(?<=(?:from |require\()["'])\.[^"']*/g,
    (path): string => {
      const target = relative(root ?? "/", resolve(dirname(file), path));
      return root && entry.test(target.replace(/\.[cm]?[jt]s$/, "")) ? name : path;
    },
  );
}

function findSuiteBody(node: ts.Statement): readonly ts.Statement[] | undefined {
  if (!ts.isExpressionStatement(node) || !ts.isCallExpression(node.expression)) return undefined;
  const body = (node.expression.arguments.at(-1) as ts.ArrowFunction | undefined)?.body;
  return SUITE.test(node.getText()) && body && ts.isBlock(body) ? body.statements : undefined;
}

const isImport = (node: ts.Statement): boolean =>
  ts.isImportDeclaration(node) || /^[^(]*\brequire\(/.test(node.getText());

/** Runs of whole statements. Each keeps the imports, and the variables above it that it names. */
function cut(statements: readonly ts.Statement[], above: ts.Statement[] = []): string[] {
  const answers: string[] = [];
  const earlier = [...above];
  let run: ts.Statement[] = [];
  const write = (nodes: ts.Statement[]): string => nodes.map((one) => one.getText()).join("\n");
  function finish(): void {
    if (run.every(isImport)) return;
    const kept = [...run];
    for (const node of earlier.toReversed()) {
      const words = new Set(write(kept).match(/[\w$]+/g));
      const declared = ts.isVariableStatement(node) ? node.declarationList.declarations : [];
      if (isImport(node) || declared.some((one) => words.has(one.name.getText()))) {
        kept.unshift(node);
      }
    }
    answers.push(write(kept));
    earlier.push(...run);
    run = [];
  }
  for (const statement of statements) {
    const body = findSuiteBody(statement);
    if (body) answers.push(...cut(body, [...earlier, ...run]));
    else run.push(statement);
    if (write(run.filter((one) => !isImport(one))).split("\n").length >= ANSWER_LINES) finish();
  }
  finish();
  return answers;
}

const all = folders
  .flatMap((folder) =>
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((one) => one.isFile())
      .map((one) => resolve(one.parentPath, one.name)),
  )
  .filter((file) => /(?<!\.d)\.[cm]?[jt]sx?$/i.test(file) && !file.includes("node_modules"))
  .sort()
  .flatMap((file) => {
    const text = readAsUser(file);
    if (!text.includes(`"${name}`) && !text.includes(`'${name}`)) return [];
    const { statements } = ts.createSourceFile(file, text, ts.ScriptTarget.ESNext, true);
    return cut(statements).map((code) => ({ file, code }));
  });
const step = Math.ceil(all.length / MAX_ANSWERS);

const api = await openApi({ dir: resolve(dir), packages: [name] });
const totals = { answers: 0, vetoed: 0 };
for (const { file, code } of all.filter((_, index) => index % step === 0)) {
  const { usesProduct, findings } = api.checkAnswer({ answer: `~~~~tsx\n${code}\n~~~~` });
  const unknown = findings.filter(({ problem }) => problem === "unknown");
  if (usesProduct || unknown.length > 0) totals.answers++;
  if (unknown.length > 0) totals.vetoed++;
  for (const { name: found, line } of new Map(unknown.map((one) => [one.name, one])).values()) {
    console.log(`vetoed ${file} ${found}: ${code.split("\n")[line - 2]?.trim().slice(0, 100)}`);
  }
}
console.log(name, api.packages[0]?.version, totals);
