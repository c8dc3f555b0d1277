import { TraceBuilder } from "../builder.ts";
import {
  asRecord,
  asString,
  expectName,
  type JsonObject,
  listRecords,
  refuse,
  tryJson,
} from "../json.ts";
import { declareTools, readResult, readText } from "../messages/content.ts";
import { type Format, type Recording, refuseGap } from "../recording.ts";
import type { Role } from "../types.ts";

const ROLES = new Map<unknown, Role>([
  ["system", "system"],
  ["user", "user"],
  ["agent", "assistant"],
]);

/** Terminus may record its reply as it was written, with the commands inside it. */
function listKeystrokes(message: string): unknown[] {
  const { commands } = asRecord(
    tryJson(message.slice(message.indexOf("{"), message.lastIndexOf("}") + 1)),
  );
  if (Array.isArray(commands)) return commands.flatMap((one) => asRecord(one).keystrokes ?? []);
  return message
    .split(/<keystrokes[^<>]*>/)
    .slice(1)
    .map((rest) => rest.split("</keystrokes>")[0]);
}

/** Reads a trajectory with its subagents and its continuation, each once. */
class AtifReader {
  readonly builder = new TraceBuilder();
  private readonly embedded = new Map<unknown, JsonObject>();
  private readonly seen = new Set<unknown>();

  constructor(private readonly recording: Recording) {}

  private open(path: string | undefined, what: string): JsonObject | undefined {
    if (path !== undefined && this.seen.has(path)) return undefined;
    this.seen.add(path);
    // A trajectory may come from anyone, so it is not followed out of its folder.
    const name = path?.split(/[\\/]/).includes("..") ? undefined : path;
    const found = name === undefined ? undefined : this.recording.beside?.open(name);
    const fix = "Give the trajectory as a file, with that one in its folder.";
    if (!found) refuseGap(this.recording, `${what} ${JSON.stringify(path ?? "(no path)")}`, fix);
    return found?.root;
  }

  private readSubagent(trajectory: JsonObject | undefined, where: string): void {
    if (!trajectory || this.seen.has(trajectory)) return;
    const name = asString(asRecord(trajectory.agent).name) || "subagent";
    this.builder.within(name, () => this.readTrajectory(trajectory, `${where}.`));
  }

  private readStep(step: JsonObject, where: string): void {
    const { builder } = this;
    const role = ROLES.get(step.source) ?? refuse(`${where}.source must be system, user or agent.`);
    builder.startReply();
    const message = readText(step.message, `${where}.message`);
    builder.say(role, message);
    const calls = listRecords(step.tool_calls, `${where}.tool_calls`).map(([call, at]) => {
      const name = expectName(call.function_name, `${at}.function_name`);
      return builder.call(asString(call.tool_call_id), name, call.arguments);
    });
    const isRaw = role === "assistant" && calls.length === 0 && step.observation;
    for (const [index, keystrokes] of (isRaw ? listKeystrokes(message) : []).entries())
      calls.push(builder.call(`${step.step_id}-${index}`, "bash_command", { keystrokes }));
    if ((step.llm_call_count ?? 1) === 1) for (const call of calls) builder.joinReply(call);
    const results = listRecords(asRecord(step.observation).results, `${where}.observation.results`);
    for (const [index, [result]] of results.entries()) {
      // A result need not name its call. One result for a whole batch of calls goes to the last.
      const likelyCall = results.length === calls.length ? calls[index] : calls.at(-1);
      const id = asString(result.source_call_id) ?? likelyCall?.id;
      if (id === undefined && calls.length === 0)
        builder.say("tool", readText(result.content, where));
      else builder.answer({ id }, { result: readResult(result.content) });
    }
    for (const [result, at] of results) {
      const refs = listRecords(result.subagent_trajectory_ref, `${at}.subagent_trajectory_ref`);
      for (const [ref, refAt] of refs) {
        const found =
          this.embedded.get(ref.trajectory_id ?? ref.session_id ?? "") ??
          this.open(asString(ref.trajectory_path), "the subagent");
        this.readSubagent(found, refAt);
      }
    }
  }

  readTrajectory(trajectory: JsonObject, prefix: string): void {
    const major = Number(/^ATIF-v(\d+)/.exec(asString(trajectory.schema_version) ?? "")?.[1] ?? 1);
    if (major > 1)
      refuse(`it is ATIF version ${major}, and this Pickled reads version 1. Update Pickled.`);
    this.seen.add(trajectory);
    const children = listRecords(
      trajectory.subagent_trajectories,
      `${prefix}subagent_trajectories`,
    );
    for (const [child] of children)
      this.embedded.set(child.trajectory_id ?? child.session_id, child);
    for (const [step, where] of listRecords(trajectory.steps, `${prefix}steps`)) {
      // What was copied from the part before has been read there.
      if (!(step.is_copied_context && prefix)) this.readStep(step, where);
    }
    for (const [child, where] of children) this.readSubagent(child, where);
    const path = asString(trajectory.continued_trajectory_ref);
    const next = path && this.open(path, "its continuation");
    if (next) this.readTrajectory(next, `${path}: `);
  }
}

/** A trajectory in the Agent Trajectory Interchange Format. */
export const atif: Format = {
  title: "ATIF",
  matches: ({ root }) => asString(root.schema_version)?.startsWith("ATIF") === true,
  read(recording: Recording): ReturnType<Format["read"]> {
    const reader = new AtifReader(recording);
    const { builder } = reader;
    const { root } = recording;
    const agent = asRecord(root.agent);
    builder.note({ session_id: root.session_id, agent: agent.name, model: agent.model_name });
    declareTools(builder, agent.tool_definitions, "agent.tool_definitions");
    reader.readTrajectory(root, "");
    return builder.finish();
  },
};
