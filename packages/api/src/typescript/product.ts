import ts from "typescript";
import { visitAll } from "./compiler.ts";
import { listEntryPaths, type ProductPackage } from "./packages.ts";
import { isTyped, type Resolve, SNIPPET_FOLDER } from "./resolver.ts";

type Container = ts.ClassDeclaration | ts.InterfaceDeclaration;

const PACKAGE_FOLDER = /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/;
const PLATFORM = /\/node_modules\/(?:@types\/(?:node|react|react-dom)|undici-types)\//;

export const isInSnippet = (node: ts.Node): boolean =>
  node.getSourceFile().fileName.startsWith(`${SNIPPET_FOLDER}/snippet.`);

/** The product as one type checker sees it. */
export class Product {
  readonly checker: ts.TypeChecker;
  /** Each import path that the product spells out, and its module. */
  readonly entries = new Map<string, ts.Symbol>();
  /** It has a type for plug-ins, which may add to whatever they are handed. */
  readonly takesPlugIns: boolean;
  readonly #folders = new Set<string>();
  readonly #owned = new WeakMap<ts.SourceFile, boolean>();
  readonly #types = new WeakMap<ts.Node, ts.Type>();
  #containers: Map<string, Container[]> | undefined;

  constructor(
    readonly program: ts.Program,
    readonly packages: ProductPackage[],
    readonly resolve: Resolve,
  ) {
    this.checker = program.getTypeChecker();
    for (const { folder, typesFolder } of packages) {
      this.#folders.add(folder).add(typesFolder ?? folder);
    }
    for (const path of packages.flatMap(listEntryPaths)) {
      const { resolvedModule } = resolve(path);
      const file =
        isTyped(resolvedModule) && program.getSourceFile(resolvedModule.resolvedFileName);
      const module = file ? this.checker.getSymbolAtLocation(file) : undefined;
      if (module) this.entries.set(path, module);
    }
    for (const module of this.entries.values()) this.#adoptReExports(module);
    this.takesPlugIns = packages.some(({ name }) => {
      const module = this.entries.get(name);
      const exported = module ? this.checker.getExportsOfModule(module) : [];
      return exported.some((one) => /Plugin/.test(one.name));
    });
  }

  /** What a package re-exports is its API too, as `vue` is mostly `@vue/runtime-core`. */
  #adoptReExports(module: ts.Symbol): void {
    for (const exported of this.checker.getExportsOfModule(module)) {
      const declaration = this.followAlias(exported).declarations?.[0];
      for (const node of [declaration, this.#findRenamed(declaration)]) {
        const path = node?.getSourceFile().fileName ?? "";
        const folder = PACKAGE_FOLDER.exec(path)?.[0];
        if (folder && !PLATFORM.test(path) && !/\/lib\.[\w.]+$/.test(path))
          this.#folders.add(folder);
      }
    }
  }

  /** `@types` re-export with `interface Request extends core.Request {}` or `typeof`. */
  #findRenamed(node: ts.Node | undefined): ts.Node | undefined {
    if (node && ts.isVariableDeclaration(node) && node.type && ts.isTypeQueryNode(node.type)) {
      return this.checker.getTypeFromTypeNode(node.type).symbol?.declarations?.[0];
    }
    if (!node || !ts.isInterfaceDeclaration(node) || node.members.length > 0) return undefined;
    const base = node.heritageClauses?.[0]?.types[0]?.expression;
    if (!base || !ts.isPropertyAccessExpression(base) || base.name.text !== node.name.text) {
      return undefined;
    }
    return this.checker.getSymbolAtLocation(base)?.declarations?.[0];
  }

  /** The checker works an expression out anew each time that it is asked. */
  findType(node: ts.Node): ts.Type {
    if (!this.#types.has(node)) this.#types.set(node, this.checker.getTypeAtLocation(node));
    return this.#types.get(node) as ts.Type;
  }

  followAlias(symbol: ts.Symbol): ts.Symbol {
    return symbol.flags & ts.SymbolFlags.Alias ? this.checker.getAliasedSymbol(symbol) : symbol;
  }

  #ownsFile(file: ts.SourceFile): boolean {
    if (this.program.isSourceFileDefaultLibrary(file)) return false;
    return [...this.#folders].some(
      (folder) =>
        file.fileName.startsWith(`${folder}/`) &&
        !file.fileName.slice(folder.length).includes("/node_modules/"),
    );
  }

  declares(node: ts.Node | undefined): boolean {
    const file = node?.getSourceFile();
    if (!file) return false;
    if (!this.#owned.has(file)) this.#owned.set(file, this.#ownsFile(file));
    return this.#owned.get(file) === true;
  }

  /** A global that the product only adds to, such as `Window`, is not its own. */
  owns(symbol: ts.Symbol | undefined): boolean {
    return this.declares(symbol?.declarations?.[0]);
  }

  /** The product's classes and interfaces that extend another and add a member of this name. */
  findSubtypesWith(member: string): Container[] {
    this.#containers ??= this.#indexMembers();
    return this.#containers.get(member) ?? [];
  }

  #indexMembers(): Map<string, Container[]> {
    const index = new Map<string, Container[]>();
    for (const file of this.program.getSourceFiles().filter((one) => this.declares(one))) {
      visitAll(file, (node) => {
        if (!ts.isClassDeclaration(node) && !ts.isInterfaceDeclaration(node)) return;
        for (const { name } of node.heritageClauses ? node.members : []) {
          if (!name || !ts.isIdentifier(name)) continue;
          if (!index.has(name.text)) index.set(name.text, []);
          index.get(name.text)?.push(node);
        }
      });
    }
    return index;
  }
}
