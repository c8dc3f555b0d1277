import { asRecord, asString, type JsonObject, type Placed } from "../json.ts";
import { type Recording, refuseGap } from "../recording.ts";

const MAX_NESTING = 100;

export const isSubagent = (record: JsonObject): boolean =>
  Boolean(record.isSidechain || record.parent_tool_use_id);

/** The lines of the session's `subagents` folder, and those that it quotes as progress. */
function listSubagentLines({ records, beside }: Recording): Placed[] {
  const stem = beside?.path
    .split("/")
    .at(-1)
    ?.replace(/\.\w+$/, "");
  const id = asString(records.find(([record]) => record.sessionId)?.[0].sessionId);
  const folders = [...new Set([stem, id])].filter((name) => name && !/[\\/]|^\.+$/.test(name));
  const files = folders
    .map((name) => beside?.list(`${name}/subagents`) ?? [])
    .find((paths) => paths.length > 0);
  const filed = (files ?? [])
    .filter((path) => path.endsWith(".jsonl"))
    .flatMap((path) => beside?.open(path)?.records ?? []);
  const quoted = records.flatMap(([{ data }, where]): Placed[] => {
    const { type, message, agentId } = asRecord(data);
    return type === "agent_progress" ? [[{ ...asRecord(message), agentId }, where]] : [];
  });
  return [...filed, ...quoted].map(([line, where]) => [{ ...line, isSidechain: true }, where]);
}

/** A session's lines, with each subagent's put in before the result that reports on it. */
export function joinSubagents(recording: Recording): Placed[] {
  const { records, beside } = recording;
  const waiting = new Map<unknown, Placed[]>();
  for (const line of listSubagentLines(recording)) {
    const { agentId } = line[0];
    waiting.get(agentId)?.push(line) ?? waiting.set(agentId, [line]);
  }
  const inline = records.map(([record]) => record).filter(isSubagent);
  const known = new Set(
    inline.flatMap((one) => [one.agentId ?? one.agent_id, one.parent_tool_use_id]),
  );
  const hasUnnamed = inline.some(({ agentId, isSidechain }) => isSidechain && !agentId);
  const joined: Placed[] = [];

  function add(lines: Placed[], depth: number): void {
    for (const line of lines) {
      const [record] = line;
      const report = asRecord(record.toolUseResult ?? record.tool_use_result);
      const id = asString(report.agentId);
      if (id !== undefined && !known.has(id) && depth < MAX_NESTING) {
        known.add(id);
        const [block] = [asRecord(record.message).content].flat().map(asRecord);
        // Earlier versions keep the file beside the session's.
        const own =
          waiting.get(id) ??
          (/^[\w-]+$/.test(id) ? beside?.open(`agent-${id}.jsonl`)?.records : undefined);
        const isInline = hasUnnamed || known.has(block?.tool_use_id ?? "");
        waiting.delete(id);
        if (own) add(own, depth + 1);
        else if (!isInline && report.totalToolUseCount !== 0) {
          const fix = "Give the session as a file, with the folder of the same name beside it.";
          refuseGap(recording, `the subagent ${id}`, fix);
        }
      }
      joined.push(line);
    }
  }

  add(records, 0);
  for (const lines of waiting.values()) add(lines, 1);
  return joined;
}
