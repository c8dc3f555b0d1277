import { readTraces } from "../src/index.ts";

export const user = (content) => ({ role: "user", content });
export const assistant = (content) => ({ role: "assistant", content });
export const jsonLines = (...records) => records.map((record) => JSON.stringify(record)).join("\n");

export async function readAll(...paths) {
  const entries = [];
  for await (const entry of readTraces({ paths })) entries.push(entry);
  return entries;
}

/** One line for each message and call. */
export function outline({ messages, tool_calls }) {
  return [
    ...messages.map(({ role, content }) => `${role}: ${content}`),
    ...tool_calls.map(
      ({ name, arguments: input, result, error }) =>
        `${name} ${JSON.stringify(input)} ${error ? "failed" : "gave"} ${result}`,
    ),
  ];
}
