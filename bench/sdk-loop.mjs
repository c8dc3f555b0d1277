// The baseline: the same SDK, the same number of calls at the same concurrency, and nothing else.
import { createRequire } from "node:module";

const require = createRequire(new URL("../packages/providers/package.json", import.meta.url));
const [provider, count] = process.argv.slice(2);

const Client = require(provider === "openai" ? "openai" : "@anthropic-ai/sdk").default;
const client = new Client();
const ask = (content) =>
  provider === "openai"
    ? client.responses.create({ model: "gpt-5.5", input: content })
    : client.messages.create({
        model: "claude-haiku-4-5",
        max_tokens: 4096,
        messages: [{ role: "user", content }],
      });

let next = 0;
const worker = async () => {
  while (next < Number(count)) await ask(`How do I start, case ${next++}?`);
};
await Promise.all(Array.from({ length: 16 }, worker));
