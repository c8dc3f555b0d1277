import ts from "typescript";
import { findProductPath } from "./bindings.ts";
import { visitAll } from "./compiler.ts";
import { hangsOnUnknown } from "./generics.ts";
import { findSpecifier } from "./imports.ts";
import { mayBeNamesake } from "./namesakes.ts";
import { findRoot, findSymbol, findVariable, type Origin, traceOrigin } from "./origin.ts";
import { definesMember, isCalled, readsOption } from "./own-names.ts";
import type { Product } from "./product.ts";
import { hasClass, reaches } from "./reach.ts";
import type { Remark } from "./remarks.ts";
import { isForeign, listTouches, type Touch } from "./unseen.ts";

// That a type lacks a name proves nothing in JavaScript, where any code that holds an object can
// add to it. A name is invented only if nothing that could have added it has held its owner.

/** What is private to the product or the user, and what Chai and should.js put on every object. */
const NEVER_TYPED = /^_|^should$/;

const EXPECTS_THROW = /^(?:assert\.)?(?:throws|rejects)$|\.(?:toThrow\w*|throw)$/;

/** A test that expects a call to throw shows what the product refuses. */
const isExpectedToThrow = (node: ts.Node): boolean =>
  ts.findAncestor(
    ts.findAncestor(node, ts.isFunctionLike),
    (one) => ts.isCallExpression(one) && EXPECTS_THROW.test(one.expression.getText()),
  ) !== undefined;

/** Judges the names that one text's types lack. It reads the text only once it is asked. */
export class Proof {
  #touches: Touch[] | undefined;
  #mentions: Map<string, ts.Node[]> | undefined;

  constructor(
    readonly product: Product,
    readonly files: ts.SourceFile[],
    /** As an answer's blocks are. Those of a page are examples that stand apart. */
    readonly isOneProgram: boolean,
  ) {}

  #listMentions(name: string): ts.Node[] {
    if (!this.#mentions) {
      const mentions = new Map<string, ts.Node[]>();
      for (const file of this.files) {
        visitAll(file, (node) => {
          if (!ts.isIdentifier(node) && !ts.isStringLiteralLike(node)) return;
          if (!mentions.get(node.text)?.push(node)) mentions.set(node.text, [node]);
        });
      }
      this.#mentions = mentions;
    }
    return this.#mentions.get(name) ?? [];
  }

  #isOwnName({ node, name, kind, shape }: Remark, origin: Origin): boolean {
    const { product } = this;
    // What is registered may come with a twin, as `echo` does with `echoBuffer`.
    return [...new Set([name, name.replace(/Buffer$/, "")])]
      .flatMap((one) => this.#listMentions(one))
      .some((mention) => {
        if (kind !== "option") return definesMember(product, mention, node, origin);
        if (mention === node) return false;
        const isRegistered = shape === "extensible" && ts.isStringLiteralLike(mention);
        return isRegistered || readsOption(product, mention, node);
      });
  }

  /** The text makes the application itself, and loads no code but the product's. */
  #isWholeProgram(origin: Origin): boolean {
    const { product } = this;
    const nodes = [...origin.parts].filter((part) => "kind" in part);
    const makesMain = (node: ts.Node): boolean => {
      if (!ts.isCallOrNewExpression(node) || findRoot(node) !== node.expression) return false;
      const local = findSymbol(product, node.expression)?.declarations?.[0];
      const isPart = local && (ts.isImportSpecifier(local) || ts.isBindingElement(local));
      return !isPart && findProductPath(product, node.expression) !== undefined;
    };
    let isAlone = true;
    for (const file of new Set(nodes.map((node) => node.getSourceFile()))) {
      visitAll(file, (node) => {
        isAlone &&= !isForeign(product, findSpecifier(node)?.text);
      });
    }
    return isAlone && !origin.isHandedIn && nodes.some(makesMain);
  }

  /** Where a package invites additions, whoever writes a fragment takes them for granted. */
  #mayBeTakenForGranted(remark: Remark, origin: Origin, prose: string): boolean {
    const { node, kind, shape, holder, owners = [] } = remark;
    if (shape === "extensible") {
      if (/plug-?in/i.test(prose)) return true;
      if (kind === "option") return false;
      const leavesOut = /middleware|assum|\.{3}|…/i.test(prose);
      return (leavesOut && !isCalled(node)) || !this.#isWholeProgram(origin);
    }
    if (!origin.isHandedIn || !this.product.takesPlugIns || hasClass(owners)) {
      return false;
    }
    const symbol = holder && ts.isIdentifier(holder) ? findSymbol(this.product, holder) : undefined;
    return kind === "member" && (!!findVariable(symbol) || holder === findRoot(holder ?? node));
  }

  /** On a page, that is the example itself, the one before it, and those that it borrows from. */
  #leadsUpTo({ node, roots = [] }: Touch, remark: Remark, { parts }: Origin): boolean {
    const file = node.getSourceFile();
    const distance = this.files.indexOf(remark.node.getSourceFile()) - this.files.indexOf(file);
    if (distance < 0) return false;
    if (distance <= 1 || file === this.files[0]) return true;
    return [...parts].some(
      (part) => roots.includes(part) || ("kind" in part && part.getSourceFile() === file),
    );
  }

  /** Whether a name that its owner's type lacks cannot have come from anywhere else. */
  holds(remark: Remark, prose: string): boolean {
    const { problem, name, holder } = remark;
    if (problem !== "unknown" || !holder) return true;
    if (NEVER_TYPED.test(name) || isExpectedToThrow(remark.node)) return false;
    // What the types call a `PromiseLike` is a promise.
    if (/^(?:catch|finally)$/.test(name) && remark.owners?.some((one) => one.getProperty("then")))
      return false;
    if (mayBeNamesake(this, holder)) return false;
    const origin = traceOrigin(this.product, holder);
    if (this.#isOwnName(remark, origin) || this.#mayBeTakenForGranted(remark, origin, prose))
      return false;
    if (remark.kind === "member" && hangsOnUnknown(this.product, remark, origin)) return false;
    this.#touches ??= listTouches(this.product, this.files);
    return !this.#touches
      .filter((touch) => this.isOneProgram || this.#leadsUpTo(touch, remark, origin))
      .some((touch) => reaches(this.product, touch, remark, origin));
  }
}
