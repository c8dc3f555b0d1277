import ts from "typescript";
import { type BoundFile, visitAll } from "./compiler.ts";
import type { Product } from "./product.ts";
import { parseScript } from "./snippets.ts";

/** Names, and what they stand for. */
type Bindings = Map<ts.__String, ts.Symbol>;

const MAX_EARLIER_MEANINGS = 3;
const MAX_ALTERNATIVES = 8;

/** Examples often declare a name twice, and the compiler would take every use for the first. */
function findRedeclared(file: BoundFile): ts.__String[] {
  const texts = new Map<ts.__String, Set<string>>();
  const note = (name: ts.BindingName | undefined, text: string): void => {
    if (name && ts.isIdentifier(name)) {
      texts.set(name.escapedText, (texts.get(name.escapedText) ?? new Set()).add(text));
    } else {
      for (const one of name?.elements ?? []) if (ts.isBindingElement(one)) note(one.name, text);
    }
  };
  for (const statement of file.statements) {
    if (ts.isVariableStatement(statement)) {
      for (const { name, initializer } of statement.declarationList.declarations) {
        const isCall = initializer && ts.isCallOrNewExpression(initializer);
        note(name, (isCall ? initializer.expression : initializer)?.getText() ?? "");
      }
    } else if (ts.isImportDeclaration(statement)) {
      const { name, namedBindings: bound } = statement.importClause ?? {};
      const locals = bound && ("elements" in bound ? bound.elements : [bound]);
      for (const local of [name, ...(locals ?? []).map((one) => one.name)]) {
        note(local, statement.moduleSpecifier.getText().slice(1, -1));
      }
    }
  }
  return [...texts].filter(([, seen]) => seen.size > 1).map(([name]) => name);
}

/** What the prelude and the earlier snippets of one text have declared. */
export class Scope {
  /** Each name's meanings, the latest first. */
  readonly #meanings = new Map<ts.__String, ts.Symbol[]>();

  /** Lets a snippet see the latest meaning of each name that it does not declare itself. */
  lend(file: BoundFile, instead: Bindings = new Map()): void {
    const redeclared = findRedeclared(file);
    for (const [name, [latest]] of this.#meanings) {
      if (latest && !file.locals.has(name)) file.locals.set(name, instead.get(name) ?? latest);
    }
    for (const name of redeclared) {
      file.locals.delete(name);
      file.symbol.exports?.delete(name);
    }
  }

  add(file: BoundFile): void {
    for (const [name, symbol] of new Map([...file.locals, ...(file.symbol.exports ?? [])])) {
      if (symbol.declarations?.[0]?.getSourceFile() !== file) continue;
      const earlier = this.#meanings.get(name) ?? [];
      this.#meanings.set(name, [symbol, ...earlier.slice(0, MAX_EARLIER_MEANINGS)]);
    }
    for (const name of findRedeclared(file)) this.#meanings.delete(name);
  }

  /**
   * A name that a snippet borrows is a guess: in tabs, `z` is `zod` and `zod/mini` by turns. These
   * are the other guesses: its earlier meanings, and the same import from each of `paths`.
   */
  listAlternatives(product: Product, file: BoundFile, paths: string[]): Bindings[] {
    const borrowed = new Map<ts.__String, ts.Symbol[]>();
    visitAll(file, (node) => {
      if (!ts.isIdentifier(node)) return;
      const meanings = this.#meanings.get(node.escapedText);
      if (meanings && file.locals.get(node.escapedText) === meanings[0]) {
        borrowed.set(node.escapedText, meanings);
      }
    });
    const earlier = [...borrowed].flatMap(([name, meanings]) =>
      meanings.slice(1).map((symbol): Bindings => new Map([[name, symbol]])),
    );
    const imports = [...borrowed.values()].flatMap(([latest]) => latest?.declarations?.[0] ?? []);
    const moved = paths.map((path) => importAgain(product, imports, path));
    return [...moved.filter(({ size }) => size > 0), ...earlier].slice(0, MAX_ALTERNATIVES);
  }
}

function importAgain(product: Product, declarations: ts.Declaration[], path: string): Bindings {
  const module = product.entries.get(path);
  const clauses = declarations.flatMap((node) => {
    if (ts.isNamespaceImport(node)) return [node.getText()];
    if (!ts.isImportSpecifier(node) || !module) return [];
    const { text: name } = node.propertyName ?? node.name;
    return product.checker.tryGetMemberInModuleExports(name, module) ? [`{${node.getText()}}`] : [];
  });
  const lines = clauses.map((clause) => `import ${clause} from ${JSON.stringify(path)};`);
  return parseScript(lines.join("\n")).locals;
}
