import { type ASTNode, Environment, type ParseResult } from "@marcbachmann/cel-js";
import { getMessage } from "@pickled/system/internal";
import { findPatternMistake, testPattern } from "../../text/patterns.ts";
import { memoize } from "../../text/words.ts";

const ISO_TIME = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?$/;

const FIGURE = /^-?\d+(?:\.\d+)?$/;

function readTime(text: string): Date {
  const match = ISO_TIME.exec(text);
  const time = new Date(match?.[1] || text.length === 10 ? text : `${text.replace(" ", "T")}Z`);
  // `Date` takes 30 February for 2 March.
  const isDay = new Date(text.slice(0, 10)).getUTCDate() === Number(text.slice(8, 10));
  if (match && isDay && !Number.isNaN(time.getTime())) return time;
  throw new Error("timestamp() takes a date such as 2024-05-15, with or without a time");
}

/**
 * The library's `matches` is not RE2, as CEL's is, and its `timestamp` reads a time with no zone
 * in this machine's. Neither can be registered twice, so calls are pointed at these.
 */
const REPLACED = new Map([
  ["matches", "matchesRe2"],
  ["timestamp", "timestampUtc"],
]);

const environment = new Environment({
  enableOptionalTypes: true,
  homogeneousAggregateLiterals: false,
})
  .registerVariable("call", "map")
  .registerVariable("before", "map")
  .registerVariable("calls", "list")
  .registerVariable("searches", "list")
  .registerVariable("user", "string")
  .registerVariable("assistant", "string")
  .registerVariable("metadata", "map")
  .registerFunction("string.matchesRe2(string): bool", (text, pattern) =>
    testPattern(pattern, text),
  )
  .registerFunction("figure(dyn): dyn", (value) =>
    typeof value === "string" && FIGURE.test(value) ? Number(value) : value,
  )
  .registerFunction("timestampUtc(string): google.protobuf.Timestamp", readTime)
  .registerFunction("timestampUtc(double): google.protobuf.Timestamp", (s) => new Date(s * 1000))
  .registerFunction(
    "timestampUtc(int): google.protobuf.Timestamp",
    (s) => new Date(Number(s) * 1000),
  );

// Every JSON number is a double, and `amount * 2` should not need `2.0`.
const ARITHMETIC: Record<string, (left: number, right: number) => number> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / right,
};
for (const [sign, compute] of Object.entries(ARITHMETIC)) {
  for (const signature of [`double ${sign} int: double`, `int ${sign} double: double`])
    environment.registerOperator(signature, (left, right) => compute(Number(left), Number(right)));
}

export function listNodes(part: unknown): ASTNode[] {
  if (Array.isArray(part)) return part.flatMap(listNodes);
  const isNode = typeof part === "object" && part !== null && "op" in part;
  return isNode ? [part as ASTNode, ...listNodes((part as ASTNode).args)] : [];
}

/** APIs often give amounts as text, and CEL would put "100" before "20". */
function compareFigures(sides: ASTNode[]): void {
  if (sides.some(({ op, args }) => op === "value" && typeof args === "string")) return;
  for (const [at, side] of sides.entries()) {
    const wrapper = environment.parse("figure(0)").ast;
    if (wrapper.op !== "call" || (side.op !== "." && side.op !== "[]")) continue;
    wrapper.args[1][0] = side;
    sides[at] = wrapper;
  }
}

/** Parses a CEL expression once. It has no side effects, and sees nothing but its variables. */
export const compileExpression: (source: string) => ParseResult = memoize((source) => {
  const expression = environment.parse(source);
  for (const { op, args } of listNodes(expression.ast)) {
    if (op === "call" || op === "rcall") args[0] = REPLACED.get(args[0]) ?? args[0];
    if (op === "<" || op === "<=" || op === ">" || op === ">=") compareFigures(args);
  }
  return expression;
}, 1000);

/** The library's words for a fault, without its picture of the source. */
export function describeExpressionError(error: unknown): string {
  const [summary = ""] = getMessage(error).split("\n");
  return summary.replace(/(matches)Re2|(timestamp)Utc/g, "$1$2");
}

/** What is wrong with an expression that must be true or false, as the end of a sentence. */
export function findExpressionMistake(source: string, hasBefore: boolean): string | undefined {
  try {
    const expression = compileExpression(source);
    const { valid, type, error } = expression.check();
    if (!valid) throw error;
    if (type !== "bool" && type !== "dyn") return `gives a ${type}, and must be true or false.`;
    const nodes = listNodes(expression.ast);
    if (!hasBefore && nodes.some(({ op, args }) => op === "id" && args === "before"))
      return 'reads "before", which only a rule with "after" has. Add "after".';
    const patterns = nodes.flatMap(({ op, args }) =>
      op === "rcall" && args[0] === "matchesRe2" && args[2][0]?.op === "value"
        ? String(args[2][0].args)
        : [],
    );
    return findPatternMistake(patterns);
  } catch (error) {
    return `is not valid CEL: ${describeExpressionError(error)}.`;
  }
}
