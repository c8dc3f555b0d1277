import { quantify } from "@pickled/system/internal";
import { isRecord } from "@pickled/trace/internal";
import type { ErrorObject } from "ajv";
import { atCall, type Check, type Finding, judged, NO_CALLS, skipped } from "./check.ts";
import { finishesInTime, TIME_LIMIT_SECONDS } from "./time-limit.ts";

/** References, pairwise comparisons, and patterns that may need the backtracking engine. */
const COSTLY =
  /"\$\w*[rR]ef"|"uniqueItems"|"patternProperties"|"pattern":"(?![^"()*+{]*(?:[*+{][^"()*+{]*)?")/;
const MAX_PLAIN_LENGTH = 20_000;

function describe({ instancePath, keyword, message, params }: ErrorObject): string {
  const subject = instancePath.slice(1).replaceAll("/", ".") || "the arguments";
  if (keyword === "additionalProperties")
    return `${subject} must not have ${JSON.stringify(params.additionalProperty)}`;
  if (keyword === "enum")
    return `${subject} must be one of ${JSON.stringify(params.allowedValues)}`;
  return `${subject} ${message}`;
}

function whyUnusable(error: unknown): string {
  if (error instanceof RangeError) return "it refers to itself without end";
  return error instanceof Error && "missingRef" in error
    ? "it has a $ref to something outside itself"
    : "it is not valid";
}

export const argumentsSchema: Check = {
  summary: "Each call's arguments fit the JSON Schema that its tool declares.",
  coversEveryCall: true,
  async run({ trace }) {
    if (trace.tool_calls.length === 0) return skipped(NO_CALLS);
    const schemas = new Map(trace.tools?.map(({ name, parameters }) => [name, parameters]));
    const callsByTool = new Map<string, number[]>();
    for (const [index, { name, arguments: input }] of trace.tool_calls.entries()) {
      if (!schemas.get(name) || !isRecord(input)) continue;
      if (!callsByTool.get(name)?.push(index)) callsByTool.set(name, [index]);
    }
    if (callsByTool.size === 0)
      return skipped("No call has both a declared schema in `tools` and arguments that parse.");

    const { compileSchema } = await import("./compile-schema.ts");
    const faults: Finding[] = [];
    const doubts: Finding[] = [];
    let checked = 0;
    const validateAll = (): void => {
      for (const [name, indexes] of callsByTool) {
        try {
          const validate = compileSchema(schemas.get(name) ?? {});
          for (const index of indexes) {
            const call = trace.tool_calls[index];
            const error = validate(call?.arguments) ? undefined : validate.errors?.at(-1);
            if (call && error)
              faults.push(atCall(call, index, `In a call to ${name}, ${describe(error)}.`));
            checked += 1;
          }
        } catch (error) {
          doubts.push({
            reason: `The schema of ${name} cannot be used: ${whyUnusable(error)}.`,
            toolCall: indexes[0],
          });
        }
      }
    };
    // References can make a small schema take exponential time, and only a clock stops that.
    const used = JSON.stringify([...callsByTool.keys()].map((name) => schemas.get(name)));
    if (!finishesInTime(validateAll, used.length < MAX_PLAIN_LENGTH && !COSTLY.test(used))) {
      doubts.push({
        reason: `The schemas took more than ${TIME_LIMIT_SECONDS} seconds to apply. Simplify them.`,
      });
    }
    faults.sort((left, right) => (left.toolCall ?? 0) - (right.toolCall ?? 0));
    const rest = trace.tool_calls.length - checked;
    const note = rest > 0 ? `; ${quantify(rest, "call")} had none to fit` : "";
    return judged(faults, `${quantify(checked, "call")} fit the declared schemas${note}.`, doubts);
  },
};
