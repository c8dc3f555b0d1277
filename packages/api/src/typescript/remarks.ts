import type { ApiFinding } from "@pickled/scoring";
import ts from "typescript";
import { findLine } from "./compiler.ts";
import type { Shape } from "./shapes.ts";

const MAX_NAME_LENGTH = 100;

/** A finding at a node, before it has been weighed against the rest of its page. */
export interface Remark extends Pick<ApiFinding, "problem" | "kind" | "nearest" | "advice"> {
  node: ts.Node;
  name: string;
  /** The import path, type or function that was asked for the name. */
  owner?: string;
  /** The types that lack it. */
  owners?: ts.Type[];
  shape?: Shape;
  /** The value that it is read from, or the function that it is handed to. */
  holder?: ts.Node;
}

function qualifyName({ kind, name, owner }: Remark): string {
  if (!owner) return name;
  if (kind === "member") return `${owner}.${name}`;
  if (kind === "export") return `${name} from ${owner}`;
  const [callee, ...keys] = owner.split(".");
  return `${callee}(${[...keys, name].reduceRight((inner, key) => `{ ${key}: ${inner} }`, "…")})`;
}

function listPhrases({ node, kind, name, owner = "", nearest }: Remark): string[] {
  if (kind === "option") return [`${name}:`, owner.replace(/\..*/, "")];
  if (ts.isPropertyAccessExpression(node.parent)) {
    const written = node.parent.getText();
    return [/^[\w$.]+$/.test(written) ? written : `.${name}(`];
  }
  // A name that another path exports is wrong only in this import.
  const isMisplaced = name === "default" || nearest?.startsWith(`${name} from `);
  return [
    isMisplaced ? `${node.getText()}${name === "default" ? "" : " }"} from "${owner}"` : name,
  ];
}

export function toFinding(remark: Remark, firstLine: number): ApiFinding {
  const { node, problem, kind, nearest, advice } = remark;
  return {
    name: qualifyName({ ...remark, name: remark.name.slice(0, MAX_NAME_LENGTH) }),
    problem,
    kind,
    ...(nearest && { nearest }),
    ...(advice && { advice }),
    line: firstLine + findLine(node),
    phrases: listPhrases(remark).filter(Boolean),
    word: remark.name,
  };
}
