import type { ToolCall } from "@pickled/scoring";
import { maxTurns } from "../defaults.ts";
import type { Meter } from "../meter.ts";
import { withUse } from "../project/in-memory.ts";
import type { AgentCall, Outcome, Provider, ProviderOptions } from "../provider.ts";
import { capModel } from "./capped-model.ts";
import { connectModel } from "./model.ts";
import { refuseHiddenCut, refuseUnreadPrompt } from "./prompt-cut.ts";
import { countPrompt } from "./tokens.ts";
import type { ChatMessage, ChatReply, ChatToolCall, ChatTurn } from "./types.ts";

function recordSpending(meter: Meter, { tokens, webCalls }: ChatReply): void {
  // With hosted tools the counts are of several model calls, so they say nothing of one prompt's
  // length.
  const promptTokens = tokens && webCalls.length === 0 ? countPrompt(tokens) : 0;
  const webSearches = webCalls.filter(
    ({ name, status }) => name === "web_search" && status !== "failed",
  ).length;
  meter.add({ tokens, promptTokens, webSearches });
}

async function runTool(
  { toolbox }: AgentCall,
  { name, arguments: input }: ChatToolCall,
): Promise<ToolCall> {
  const call = await toolbox?.call(name, input);
  return (
    call ?? {
      name,
      kind: "other",
      status: "failed",
      arguments: input,
      result: "There is no such tool.",
    }
  );
}

/** The `anthropic` and `openai` providers: a tool loop over one API. */
export async function apiProvider({
  project,
  agent,
  throttles,
}: ProviderOptions): Promise<Provider> {
  const model = capModel(await connectModel(project, agent, throttles), { project, agent });

  async function run(trial: AgentCall): Promise<Outcome> {
    const { system, briefing, source = briefing, user } = trial.prompt;
    const messages: ChatMessage[] = [{ role: "user", content: user }];
    const turn = {
      system: [system, ...(trial.toolbox?.instructions ?? [])].join("\n\n"),
      source,
      messages,
      tools: trial.toolbox?.tools,
      web: trial.hasWebTools,
    };
    const toolCalls: ToolCall[] = [];
    let parts: string[] = [];
    async function send(one: ChatTurn): Promise<ChatReply> {
      const reply = await model(one, trial);
      recordSpending(trial.meter, reply);
      return reply;
    }
    for (let turns = 1; ; turns++) {
      const reply = await send(turn);
      refuseUnreadPrompt(agent.id, turn, reply);
      toolCalls.push(...reply.webCalls);
      if (reply.text) parts.push(reply.text);
      const goesOn = reply.stopReason === "tool-use" || reply.stopReason === "paused";
      if (!goesOn || turns >= maxTurns(agent, "question")) {
        await refuseHiddenCut(agent.id, turn, reply, send);
        const stopReason = goesOn ? "max-turns" : (reply.stopReason as Outcome["stopReason"]);
        return { answer: parts.join("\n\n"), toolCalls, model: reply.model, stopReason };
      }
      messages.push({
        role: "assistant",
        content: reply.text,
        toolCalls: reply.toolCalls,
        native: reply.native,
      });
      // What comes before a tool call is the model thinking aloud, but a paused turn is one answer
      // in several parts.
      if (reply.stopReason === "tool-use") parts = [];
      for (const asked of reply.toolCalls) {
        const call = await runTool(trial, asked);
        toolCalls.push(call);
        messages.push({
          role: "tool",
          toolCallId: asked.id,
          content: call.result ?? "",
          isError: call.status !== "ok",
        });
      }
    }
  }

  return { run: async (trial) => withUse(trial.context, await run(trial)) };
}
