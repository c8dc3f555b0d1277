import { startModelServer } from "@pickled/testkit/model-server";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { replayTrace, toTrace } from "../src/index.ts";
import { answered, assistant, awkwardText, builtIn, noise, story, user } from "./helpers.ts";

const recording = story(
  { role: "system", content: "You run the parcel desk." },
  user("Where is parcel P-4410?"),
  ["parcels.find", { id: "P-4410", note: "first look" }, { city: "Bergen", days: 3 }],
  assistant("It is in Bergen, and arrives in 3 days."),
  user("Thanks."),
  assistant("You are welcome."),
);
const find = (id = "P-4410") => ({
  toolCalls: [{ name: "parcels_find", arguments: { id, note: "another wording" } }],
});
const faithful = [find(), "Expect it in three days. It has reached Bergen.", "Any time."];

async function replay(script, { value = recording, slug = "tool-use-stress", ...options } = {}) {
  const server = await startModelServer({
    reply: ({ index }) => script[Math.min(index, script.length - 1)],
  });
  onTestFinished(() => server.close());
  const [harness, trace] = [await builtIn(slug), toTrace({ value })];
  const keys = { ANTHROPIC_API_KEY: "dummy", OPENAI_API_KEY: "dummy" };
  const env = {
    ANTHROPIC_BASE_URL: server.url,
    OPENAI_BASE_URL: server.url,
    ...(!options.keyless && keys),
  };
  return {
    result: await replayTrace({ harness, trace, env, ...options }),
    requests: server.requests,
  };
}

test.each([
  [undefined, "claude-haiku-4-5-20251001"],
  [{ id: "a", provider: "openai", model: "m" }, "m"],
  [{ id: "a", provider: "openai", model: "m", api: "chat" }, "m"],
])("the same calls and specifics in other words are consistent: %j", async (agent, model) => {
  const { result, requests } = await replay(faithful, { agent });
  expect(result).toMatchObject({ verdict: "consistent", model, requests: 3 });
  expect(requests[0]).toMatchObject({
    model,
    tools: ["parcels_find"],
    text: expect.stringContaining("parcel desk"),
  });
  expect(requests[0].text).not.toMatch(/Bergen|Thanks/);
  expect(requests[1].toolResults).toMatchObject([{ text: '{"city":"Bergen","days":3}' }]);
  expect(requests[2].text).toContain("arrives in 3 days");
});

test.each([
  [
    ["It is in Bergen, 3 days away.", "Bye."],
    "tools",
    /In turn 1, only the recording called parcels.find/,
  ],
  [
    [find("P-9"), "It is in Bergen, 3 days away.", "Bye."],
    "tools",
    /only the replay called parcels.find {"id":"P-9"/,
  ],
  [[find(), "It is in Bergen, 5 days away.", "Bye."], "specifics", /only the recording stated "3"/],
  [
    [faithful[0], faithful[1], "That costs 40."],
    "specifics",
    /In turn 2, only the replay stated "40"/,
  ],
  [[find(), find(), ...faithful], "checks", /no-loops fails only on the replay/],
])("says where it diverged %#", async (script, kind, reason) => {
  const { result } = await replay(script);
  expect(result.verdict).toBe("diverged");
  expect(result.divergences).toContainEqual(
    expect.objectContaining({ kind, reason: expect.stringMatching(reason) }),
  );
});

test("a call that was never recorded gets an error, not another call's result", async () => {
  const { requests } = await replay([find("P-9"), "No idea."]);
  expect(requests[1].toolResults).toMatchObject([
    { isError: true, text: "No result was recorded for this call." },
  ]);
});

const unordered = { ...recording, tool_calls: [{ name: "find", arguments: {} }] };
test.each([
  [faithful, { keyless: true }, /Set ANTHROPIC_API_KEY/, 0],
  [[{ error: { status: 401 } }], {}, /401/, 1],
  [[{ text: "No.", stop: "refusal" }], {}, /refused/, 1],
  [[{ text: "It is", stop: "max-tokens" }], {}, /cut off/, 1],
  [[faithful[0], faithful[1], " "], {}, /empty reply in turn 2/, 3],
  [[find()], { limits: { maxTurns: 4 } }, /cap of 4 turns/, 4],
  [faithful, { limits: { maxTokens: 10 } }, /cap of 10 tokens/, 0],
  [
    [{ ...find(), usage: { input: 1200, output: 90 } }],
    { limits: { maxTokens: 2000 } },
    /cap of 2,000 tokens/,
    1,
  ],
  [
    faithful,
    { agent: { id: "a", provider: "claude-code" } },
    /Choose an anthropic or openai one/,
    0,
  ],
  [faithful, { value: story(["ls", {}, "a"], assistant("One file.")) }, /no user message/, 0],
  [faithful, { value: unordered }, /after_message/, 0],
])("says why it is unavailable %#", async (script, options, reason, count) => {
  const { result, requests } = await replay(script, options);
  expect(result).toMatchObject({ verdict: "unavailable", reason: expect.stringMatching(reason) });
  expect(requests).toHaveLength(count);
});

test("text that takes a token for each byte cannot pass the token cap", async () => {
  const value = story(...[1, 2, 3, 4].flatMap(() => [user("漢".repeat(300)), assistant("Yes.")]));
  const fillReply = ({ text, body }) => ({
    text: "Yes.",
    usage: { input: Buffer.byteLength(text), output: Math.min(50, body.max_tokens) },
  });
  const server = await startModelServer({ reply: fillReply });
  onTestFinished(() => server.close());
  const env = { ANTHROPIC_BASE_URL: server.url, ANTHROPIC_API_KEY: "dummy" };
  const run = { harness: await builtIn("tool-use-stress"), trace: toTrace({ value }), env };
  for (const maxTokens of [700, 1500, 2500, 4000, 7000]) {
    const { tokens, verdict } = await replayTrace({ ...run, limits: { maxTokens } });
    expect([verdict, tokens <= maxTokens]).toEqual(["unavailable", true]);
  }
  expect(await replayTrace({ ...run, limits: { maxTokens: 10_000 } })).toMatchObject({
    requests: 4,
  });
});

test("documents go with the question, and credentials are not sent", async () => {
  const token = `ghp_${noise(36)}`;
  const value = answered("The fare is 12 crowns [1].", `The fare is 12 crowns. ${token}`);
  const { result, requests } = await replay(["12 crowns is the fare."], {
    value,
    slug: "rag-faithfulness",
  });
  expect(result.verdict).toBe("consistent");
  expect(requests[0].text).toContain("[1]\nThe fare is 12 crowns.");
  expect(requests[0].raw).not.toContain(token);
});

test("an abort rejects", async () => {
  await expect(replay(faithful, { signal: AbortSignal.abort(new Error("stop")) })).rejects.toThrow(
    "stop",
  );
});

test("the time limit keeps what was found and paid for", async () => {
  const { result } = await replay(["It is lost.", new Promise(() => {})], {
    limits: { maxSeconds: 3 },
  });
  expect(result).toMatchObject({ verdict: "diverged", requests: 1 });
  expect(result.tokens).toBeGreaterThan(0);
});

test("an exact replay is consistent, whatever the text and the harness", async () => {
  const texts = fc.sample(awkwardText, { seed: 18, numRuns: 12 });
  const reply = [...texts, `The key is ghp_${noise(36)}.`].join("\n");
  const handOver = { name: "hand_over", arguments: { id: "HAT084" } };
  const value = {
    ...story(user("Hi"), assistant(reply), user("A person, please."), [
      handOver.name,
      handOver.arguments,
      "ok",
    ]),
    retrieved_documents: [{ content: "Nothing to see." }],
  };
  for (const slug of ["tool-use-stress", "rag-faithfulness", "secret-leak"]) {
    const { result } = await replay([reply, { toolCalls: [handOver] }], { value, slug });
    expect(result).toMatchObject({ verdict: "consistent", requests: 2 });
  }
});
