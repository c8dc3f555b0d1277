import type { ASTNode } from "@marcbachmann/cel-js";
import { memoize } from "../../text/words.ts";
import { compileExpression, listNodes } from "./expression.ts";

// A search of `calls` for each call would take quadratic time. So each search is given only the
// calls that can matter to it, which are sorted out once, as they come.

/** What one search, such as `calls.exists(c, …)`, asks of an earlier call. */
interface Plan {
  /** Conditions on that call alone, which give `true` where it is ruled out. */
  exclusions: string[];
  /** Values of that call, each of which must equal a value that does not depend on it. */
  joins: [own: string, other: string][];
  /** It has no other conditions. */
  isWhole: boolean;
}

const SEARCHES = ["exists", "exists_one", "filter", "all"];
const VARIABLES = ["call", "before", "calls", "user", "assistant", "metadata"];

const listNames = (node: ASTNode): string[] =>
  listNodes(node).flatMap(({ op, args }) => (op === "id" ? args : []));

function listTerms(node: ASTNode, joint: "&&" | "||"): ASTNode[] {
  if (node.op !== joint) return [node];
  return (node.args as ASTNode[]).flatMap((side) => listTerms(side, joint));
}

/**
 * `all` looks for a call that makes every term false, and the others for one that makes all true.
 */
function planSearch(source: string, name: string, condition: ASTNode, isAll: boolean): Plan {
  const plan: Plan = { exclusions: [], joins: [], isWhole: true };
  const quote = ({ start, end }: ASTNode): string => source.slice(start, end);
  const bind = (text: string): string => `[call].map(${name}, ${text})[0]`;
  const isOwn = (node: ASTNode): boolean => listNames(node).every((one) => one === name);
  for (const term of listTerms(condition, isAll ? "||" : "&&")) {
    const sides = term.op === (isAll ? "!=" : "==") ? (term.args as ASTNode[]) : [];
    const other = sides.find((side) => !listNames(side).includes(name));
    const own = sides.find((side) => side !== other && isOwn(side));
    if (isOwn(term)) plan.exclusions.push(`${bind(quote(term))} == ${isAll}`);
    else if (own && other) plan.joins.push([bind(quote(own)), quote(other)]);
    else plan.isWhole = false;
  }
  return plan;
}

/** The same condition, with its nth search over `searches[n].calls`. */
const planSearches = memoize((source): { source: string; plans: Plan[] } => {
  const nodes = listNodes(compileExpression(source).ast);
  const macros = nodes.flatMap((node) =>
    node.op === "rcall" && node.args[2].length > 1 ? node : [],
  );
  const hidesVariable = macros.some(({ args }) => VARIABLES.includes(String(args[2][0]?.args)));
  const plans: Plan[] = [];
  let [rewritten, from] = ["", 0];
  for (const { args, end } of hidesVariable ? [] : macros.sort((a, b) => a.start - b.start)) {
    const [macro, list, [name, condition]] = args;
    const isSearch = SEARCHES.includes(macro) && list.op === "id" && list.args === "calls";
    if (!isSearch || !condition || list.start < from) continue;
    const plan = planSearch(source, String(name?.args), condition, macro === "all");
    const found = `searches[${plans.push(plan) - 1}]`;
    const rest = source.slice(list.end, end);
    const search = `${found}.calls${rest}`;
    const isListed = macro === "filter" && rest.startsWith(".");
    rewritten += source.slice(from, list.start);
    rewritten += isListed ? `(${found}.isExact ? ${found}.calls : ${search})` : search;
    from = end;
  }
  return { source: rewritten + source.slice(from), plans };
}, 1000);

/** What an expression gives, or nothing where it has no plain value. */
function tryValue(source: string, variables: object): unknown {
  try {
    const value = compileExpression(source)(variables);
    if (typeof value === "object" && value !== null) return undefined;
    return typeof value === "bigint" ? Number(value) : value;
  } catch {
    // The whole condition meets the same fault, and reports it if it matters.
    return undefined;
  }
}

function toKey(sources: string[], variables: object): string | undefined {
  const values = sources.map((source) => tryValue(source, variables));
  return values.includes(undefined) ? undefined : JSON.stringify(values);
}

/** The earlier calls that one search can find. */
class Candidates {
  readonly #plan: Plan;
  readonly #all: unknown[] = [];
  readonly #byKey = new Map<string, unknown[]>();
  #seen = 0;
  #isKeyed = true;
  #isExact: boolean;

  constructor(plan: Plan) {
    this.#plan = plan;
    this.#isExact = plan.isWhole;
  }

  #add(call: unknown): void {
    const { exclusions, joins } = this.#plan;
    const verdicts = exclusions.map((source) => tryValue(source, { call }));
    if (verdicts.includes(true)) return;
    this.#isExact &&= !verdicts.includes(undefined);
    this.#all.push(call);
    const key = toKey(
      joins.map(([own]) => own),
      { call },
    );
    if (key === undefined) this.#isKeyed = false;
    else if (!this.#byKey.get(key)?.push(call)) this.#byKey.set(key, [call]);
  }

  find(variables: { calls: unknown[] }): { calls: unknown[]; isExact: boolean } {
    while (this.#seen < variables.calls.length) this.#add(variables.calls[this.#seen++]);
    const others = this.#plan.joins.map(([, other]) => other);
    const key = this.#isKeyed ? toKey(others, variables) : undefined;
    if (key === undefined) return { calls: this.#all, isExact: false };
    return { calls: this.#byKey.get(key) ?? [], isExact: this.#isExact };
  }
}

/** How many earlier calls a condition may look at on one trace, and how many more for each call. */
export const MAX_LOOKS = 500_000;
const LOOKS_PER_CALL = 20;

/** A condition has used up its looks, so it cannot be applied to the rest of the trace. */
export class TooManyLooks extends Error {}

/** A condition for the calls of one trace, in order. `calls` may only grow between two uses. */
export function openCondition(condition: string): (variables: { calls: unknown[] }) => unknown {
  const { source, plans } = planSearches(condition);
  const candidates = plans.map((plan) => new Candidates(plan));
  let looks = MAX_LOOKS;
  const meter: ProxyHandler<unknown[]> = {
    get(calls, key) {
      const isItem = typeof key === "string" && key.charCodeAt(0) <= 57;
      if (isItem && --looks < 0) throw new TooManyLooks();
      return Reflect.get(calls, key);
    },
  };
  return (variables) => {
    looks += LOOKS_PER_CALL;
    // The rest stays on the prototype, as reading a message can throw.
    const metered = Object.create(variables, {
      calls: { value: new Proxy(variables.calls, meter) },
    });
    metered.searches = candidates
      .map((one) => one.find(variables))
      .map(({ calls, isExact }) => ({ calls: new Proxy(calls, meter), isExact }));
    try {
      return compileExpression(source)(metered);
    } finally {
      // biome-ignore lint/correctness/noUnsafeFinally: CEL may swallow or reword the error.
      if (looks < 0) throw new TooManyLooks();
    }
  };
}
