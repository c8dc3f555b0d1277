import { type AnyNode, parse } from "acorn";
import { isRecord } from "../json.ts";

/** One `tools.NAME(…)` in the JavaScript that a model wrote for Codex's `exec` tool. */
export interface ScriptCall {
  /** Left out where the script works it out as it runs. */
  name?: string;
  /** Left out where the script works it out as it runs. */
  input?: unknown;
  /** It stands in a branch, a loop or a function, so it may have run never or often. */
  isConditional: boolean;
}

const UNKNOWN = Symbol("unknown");
/** The parser slows down on scripts of far more than any model writes. */
const MAX_TOKENS = 10_000;
const BRANCHES = /^(If|Switch|For|While|DoWhile|Conditional|Logical|Catch)|Function/;

/** A script's constants. Each use spends `room`, as they can double one another without end. */
interface Constants {
  values: Map<string, unknown>;
  room: number;
}

/** The value of an expression made of literals and of constants that are. Nothing is run. */
function evaluate(node: AnyNode | null | undefined, constants?: Constants): unknown {
  const combine = (nodes: (AnyNode | null)[], make: (values: unknown[]) => unknown): unknown => {
    const values = nodes.map((one) => evaluate(one, constants));
    return values.includes(UNKNOWN) ? UNKNOWN : make(values);
  };
  switch (node?.type) {
    case "Literal":
      return node.regex || node.bigint ? UNKNOWN : node.value;
    case "Identifier": {
      if (!constants?.values.has(node.name)) return UNKNOWN;
      const value = constants.values.get(node.name);
      constants.room -= typeof value === "string" ? value.length : 1;
      return constants.room < 0 ? UNKNOWN : value;
    }
    case "ArrayExpression":
      return combine(node.elements, (values) => values);
    case "TemplateLiteral":
      return combine(node.expressions, (values) =>
        node.quasis.map(({ value }, index) => `${value.cooked}${values[index] ?? ""}`).join(""),
      );
    case "BinaryExpression":
      return combine([node.left, node.right], (values) =>
        node.operator === "+" && typeof values[0] === "string" ? values.join("") : UNKNOWN,
      );
    case "ObjectExpression":
      return combine(node.properties, (entries) =>
        Object.fromEntries(entries as [string, unknown][]),
      );
    case "Property":
      return combine([node.value], ([value]) => {
        const isNamed = node.key.type === "Identifier" && !node.computed;
        const key = isNamed ? (node.key as { name: string }).name : evaluate(node.key, constants);
        return key === UNKNOWN ? UNKNOWN : [String(key), value];
      });
    default:
      return UNKNOWN;
  }
}

const isTools = (node: AnyNode): boolean => node.type === "Identifier" && node.name === "tools";

/** The calls in a script, in the order written. Throws where it does not parse. */
export function listScriptCalls(source: string): ScriptCall[] {
  const calls: ScriptCall[] = [];
  const constants: Constants = { values: new Map(), room: 10 * source.length };

  function visit(node: AnyNode, isConditional: boolean): void {
    const member =
      node.type === "CallExpression" && node.callee.type === "MemberExpression" && node.callee;
    if (node.type === "CallExpression" && member && isTools(member.object)) {
      const { property, computed } = member;
      const name = computed ? evaluate(property, constants) : (property as { name: string }).name;
      // A loop's or a function's own names may hide a constant.
      const known = isConditional ? undefined : constants;
      const input = node.arguments.length === 0 ? {} : evaluate(node.arguments[0], known);
      for (const argument of node.arguments) visit(argument, isConditional);
      const isKnown = typeof name === "string";
      calls.push({
        ...(isKnown && { name }),
        ...(isKnown && input !== UNKNOWN && { input }),
        isConditional,
      });
    } else if (isTools(node)) calls.push({ isConditional });
    else {
      for (const [key, value] of Object.entries(node)) {
        if (typeof value !== "object") continue;
        const isName =
          (key === "key" || key === "property") && !("computed" in node && node.computed);
        for (const child of isName ? [] : Array.isArray(value) ? value : [value]) {
          if (isRecord(child) && typeof child.type === "string")
            visit(child as unknown as AnyNode, isConditional || BRANCHES.test(node.type));
        }
      }
      if (node.type !== "VariableDeclaration" || node.kind !== "const" || isConditional) return;
      for (const { id, init } of node.declarations) {
        const value = evaluate(init, constants);
        // An object may be changed after it is made.
        if (id.type === "Identifier" && typeof value !== "object")
          constants.values.set(id.name, value);
      }
    }
  }

  let tokens = 0;
  const onToken = (): void => {
    if (++tokens > MAX_TOKENS) throw new RangeError("The script is too long.");
  };
  const options = { allowAwaitOutsideFunction: true, allowReturnOutsideFunction: true };
  visit(parse(source, { ecmaVersion: "latest", onToken, ...options }), false);
  return calls;
}
