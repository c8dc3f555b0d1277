import type { Outcome, TraceBuilder } from "../builder.ts";
import { asRecord, asString, type JsonObject, refuse } from "../json.ts";
import { signCall } from "../messages/message.ts";
import { Queues } from "../queues.ts";
import { readCommand } from "../shell.ts";
import type { TraceToolCall } from "../types.ts";
import { readItemCall, readItemOutcome, readToolOutput } from "./codex-items.ts";
import { listScriptCalls, type ScriptCall } from "./codex-script.ts";

/** The tools of which a rollout has an event for each call that ran. */
const HAS_EVENTS = /^(exec_command|shell(_command)?|apply_patch|mcp__.*|web__run)$/;

interface Script {
  id: string | undefined;
  source: string;
  where: string;
  events: JsonObject[];
}

/** Equal for a call in a script and for the event that reports it. */
function identify(name: string, input: unknown): string {
  const command = readCommand({ name, arguments: input });
  if (command !== undefined) return `shell ${command}`;
  return name.startsWith("mcp__") ? signCall({ name, input }) : name.replace("__run", "_search");
}

function listCalls({ source }: Script, output: Outcome): ScriptCall[] {
  try {
    return listScriptCalls(source);
  } catch (error) {
    // Codex refuses a syntax error too. Any other script may have called anything.
    return output.error && error instanceof SyntaxError ? [] : [{ isConditional: true }];
  }
}

/** Turns the scripts that a model gave Codex's `exec` tool into the calls that they made. */
export class ScriptReader {
  private open: Script | undefined;
  /** Calls that had no event when their script ended, such as a command that was still running. */
  private readonly unreported = new Queues<TraceToolCall>();

  constructor(
    private readonly builder: TraceBuilder,
    private readonly hasEvents: boolean,
  ) {}

  start(script: Omit<Script, "events">): void {
    this.end();
    this.open = { ...script, events: [] };
  }

  isOpen(id: string | undefined): boolean {
    return this.open !== undefined && this.open.id === id;
  }

  /** Takes an event that no call of the model's own explains. */
  report(item: JsonObject): void {
    const made = readItemCall(item);
    if (!made) return;
    if (this.open) return void this.open.events.push(item);
    const call = this.unreported.take(identify(made.name, made.input));
    if (call) Object.assign(call, readItemOutcome(item));
    else this.builder.call(asString(item.id), made.name, made.input, readItemOutcome(item));
  }

  /** Events say what ran. The script's own text adds the calls that have none. */
  end(output?: unknown): void {
    const script = this.open;
    if (!script) return;
    this.open = undefined;
    const whole = output === undefined ? {} : readToolOutput(output);
    const calls = listCalls(script, whole);
    const written = new Queues<ScriptCall>();
    for (const call of calls)
      if (call.name && "input" in call) written.add(identify(call.name, call.input), call);
    const left = new Set(calls);
    const add = (name: string, input: unknown, outcome: Outcome): TraceToolCall =>
      this.builder.call(script.id, name, typeof input === "string" ? { input } : input, outcome);

    for (const item of script.events) {
      const made = readItemCall(item) as { name: string; input: unknown };
      const key = identify(made.name, made.input);
      const call = written.take(key);
      const earlier = call ? undefined : this.unreported.take(key);
      if (call) left.delete(call);
      if (earlier) Object.assign(earlier, readItemOutcome(item));
      else add(call?.name ?? made.name, call?.input ?? made.input, readItemOutcome(item));
    }
    // The first part is a header, and each of the others is what the script printed.
    const printed = Array.isArray(output)
      ? output.slice(1).map((part) => readToolOutput(asRecord(part).text))
      : [];
    const failure = [whole, ...printed].find(({ error }) => error);
    const before = this.builder.trace.tool_calls.length;
    for (const [index, call] of calls.entries()) {
      const isKnown = call.name !== undefined && "input" in call;
      const isReported = this.hasEvents && HAS_EVENTS.test(call.name ?? "apply_patch");
      if (
        !left.has(call) ||
        (isReported && (call.isConditional || (!isKnown && script.events.length > 0)))
      )
        continue;
      if (!isKnown && !this.hasEvents) {
        const fix = "Grade the whole rollout, with its event_msg lines, or `codex exec --json`.";
        refuse(
          `${script.where} is a script that works out its calls as it runs. ${fix}`,
          "trace-incomplete",
        );
      }
      const shared = index === calls.length - 1 ? { ...whole, error: failure?.error } : {};
      const outcome = printed.length === calls.length && !whole.error ? printed[index] : shared;
      const made = add(call.name ?? "exec", call.input ?? script.source, outcome ?? {});
      if (made.error === undefined) delete made.error;
      this.unreported.add(identify(made.name, made.arguments), made);
    }
    const hasCalls = script.events.length > 0 || this.builder.trace.tool_calls.length > before;
    if (!hasCalls) add("exec", script.source, whole);
  }
}
