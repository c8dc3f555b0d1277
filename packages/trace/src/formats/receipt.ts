import { toTraceFromEvidence } from "../evidence.ts";
import { asRecord, asString, expectString, type JsonObject, listRecords, refuse } from "../json.ts";
import type { Format, Recording } from "../recording.ts";
import type { Trace } from "../types.ts";

function listTrials(receipt: JsonObject): [string, JsonObject][] {
  const sources = new Map(listRecords(receipt.sources, "sources").map(([one]) => [one.id, one]));
  const providers = new Map(
    listRecords(receipt.agents, "agents").map(([one]) => [one.id, one.provider]),
  );
  const key = "builds" in receipt ? "builds" : "questions";
  return listRecords(receipt[key], key).flatMap(([task, taskAt]) =>
    listRecords(task.cells, `${taskAt}.cells`).flatMap(([cell, cellAt]) => {
      const { agent, context } = asRecord(cell.coord);
      const documents = cell.mode === "inject" ? sources.get(cell.source)?.documents : undefined;
      const prompt = task.question ?? task.goal;
      return listRecords(cell.trials ?? cell.attempts, `${cellAt}.trials`).flatMap(
        ([trial], index): [string, JsonObject][] => {
          const id = [task.id, agent, context, Number(trial.index ?? index) + 1].map(asString);
          const provider = providers.get(agent);
          const piece = { receiptVersion: 1, provider, prompt, documents, trial };
          return trial.response === undefined ? [] : [[id.join("/"), piece]];
        },
      );
    }),
  );
}

function split(receipt: JsonObject): [string, JsonObject][] {
  const trials = "trial" in receipt ? [["", receipt] as [string, JsonObject]] : listTrials(receipt);
  if (trials.length > 0) return trials;
  return refuse("it is a receipt that holds no answer. Write it again with --verbose.");
}

function read({ records }: Recording): Trace {
  const pieces = records.flatMap(([record]) => split(record));
  if (pieces.length > 1) refuse("it holds several receipts. Put each in a file of its own.");
  const { provider, prompt, documents, trial: given } = pieces[0]?.[1] ?? {};
  const trial = asRecord(given);
  return toTraceFromEvidence({
    prompt: { user: expectString(prompt, "question") },
    documents: listRecords(documents, "documents").map(([{ file, text }, where]) => ({
      id: asString(file),
      content: expectString(text, `${where}.text`),
    })),
    toolCalls: listRecords(trial.toolCalls, "toolCalls").map(([call, where]) => ({
      name: expectString(call.name, `${where}.name`),
      status: asString(call.status) ?? "",
      arguments: call.arguments,
      result: asString(call.result),
    })),
    // A program shows only its answer, which does not mean that it called nothing.
    callsMissing: provider === "command" || trial.callsMissing === true,
    answer: expectString(trial.response, "response"),
  });
}

/** A verbose receipt of Pickled's. Each trial that has an answer is a run. */
export const receipt: Format = {
  title: "Pickled's verbose receipts",
  matches: ({ records }) => records.some(([record]) => "receiptVersion" in record),
  read,
  split,
};
