import { createServer } from "node:http";
import { describe, expect, onTestFinished, test } from "vitest";
import { assistant, findStatus, grade, runCheck, story, user } from "./helpers.ts";

const ask = user("Cancel order A-1042.");
const unordered = (trace) => ({
  ...trace,
  tool_calls: trace.tool_calls.map((call) => ({ ...call, after_message: undefined })),
});

test("a sound run passes every check", async () => {
  const trace = story(
    ask,
    ["cancel_order", { order_id: "A-1042" }, "ok"],
    assistant("It has been cancelled."),
  );
  const report = await grade("tool-use-stress", {
    ...trace,
    tools: [{ name: "cancel_order", parameters: { required: ["order_id"] } }],
  });
  expect(report.checks.map(({ status }) => status)).toEqual(Array(6).fill("pass"));
  expect(report).toMatchObject({
    passed: true,
    counts: { messages: 2, toolCalls: 1, toolResults: 1, documents: 0 },
  });
});

test.each([['{"a": 1'], ["[1]"], [7]])("arguments %j do not parse", async (input) => {
  expect(await findStatus("arguments-parse", story(ask, ["f", input]))).toBe("fail");
});

test("an undeclared tool fails, and a trace with no list skips", async () => {
  const trace = story(ask, ["constructor", {}], ["cancel_ordr", {}]);
  expect(await findStatus("declared-tools", trace)).toBe("skipped");
  expect(await findStatus({ check: "declared-tools", allow: ["c*r"] }, trace)).toBe("pass");
  const { evidence } = await runCheck("declared-tools", { ...trace, tools: ["cancel_order"] });
  expect(evidence.map(({ toolCall }) => toolCall)).toEqual([0, 1]);
  expect(evidence[1].reason).toContain('Did you mean "cancel_order"?');
});

describe("arguments-schema", () => {
  const against = (parameters, input) =>
    runCheck("arguments-schema", {
      ...story(ask, ["f", input]),
      tools: [{ name: "f", parameters }],
    });
  const property = (schema) => ({ type: "object", properties: { a: schema } });

  test.each([
    ["fail", property({ type: "integer" }), { a: "1" }],
    ["fail", { required: ["toString"] }, {}],
    ["fail", { $async: true, required: ["a"] }, {}],
    ["fail", { ...property({ $ref: "#/$defs/n" }), $defs: { n: { enum: [1] } } }, { a: 2 }],
    ["fail", property({ prefixItems: [{ type: "string" }] }), { a: [1] }],
    ["fail", property({ pattern: "^(a+)+$" }), { a: `${"a".repeat(5000)}!` }],
    ["fail", property({ pattern: "^(?!x)" }), { a: "x" }],
    ["pass", { properties: { a: { pattern: "^a" }, b: { pattern: "^b" } } }, { a: "a", b: "b" }],
    [
      "pass",
      {
        $schema: "https://json-schema.org/draft/2020-12/schema",
        ...property({ format: "odd", "x-note": 1 }),
      },
      { a: "" },
    ],
    ["pass", property({ type: "string", nullable: true }), { a: null }],
    ["skipped", property({ type: "word" }), { a: 1 }],
    ["skipped", { allOf: [{ $ref: "#" }] }, {}],
  ])("%s: %j", async (status, schema, input) => {
    expect((await against(schema, input)).status).toBe(status);
  });

  test("a reference to a URL is never fetched", async () => {
    let requests = 0;
    const server = createServer((_request, response) => response.end(`{"n":${++requests}}`));
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => void server.close());
    const result = await against(
      { $ref: `http://127.0.0.1:${server.address().port}/schema.json` },
      {},
    );
    expect(result).toMatchObject({
      status: "skipped",
      evidence: [{ reason: expect.stringContaining("outside itself") }],
    });
    expect(requests).toBe(0);
  });
});

describe("no-loops", () => {
  const a = ["get", { x: 1, y: 2 }, "same"];
  const b = ["list", {}, "same"];
  test.each([
    ["fail", "three in a row, in any key order", [a, ["get", { y: 2, x: 1 }, "same"], a]],
    ["fail", "a cycle", [a, b, a, b, a]],
    ["fail", "only thoughts between", [a, ["think", { t: 1 }], a, ["think", { t: 2 }], a]],
    ["fail", "errors that differ", [1, 2, 3].map((n) => ["get", {}, `Error: try ${n}`])],
    ["pass", "one retry", [a, a]],
    ["pass", "polling that moves", [1, 2, 3].map((n) => ["get", {}, `${n}%`])],
    ["pass", "new work between", [a, ["edit", { n: 1 }], a, ["edit", { n: 2 }], a]],
    ["pass", "asked again each time", [a, user("Again"), a, user("Again"), a]],
  ])("%s: %s", async (status, _name, events) => {
    expect(await findStatus("no-loops", story(ask, ...events))).toBe(status);
  });
});

describe("grounded-identifiers", () => {
  const use = (input) => ["act", input, "ok"];
  test.each([
    ["pass", "from the user, in another case", [use({ orderId: "a-1042" })]],
    [
      "pass",
      "from an earlier result",
      [["find", {}, JSON.stringify({ note: "see\nZX99Q1" })], use({ items: [{ ref: "ZX99Q1" }] })],
    ],
    [
      "pass",
      "a key of an earlier result",
      [["find", {}, { card_4421: {} }], use({ payment_id: "card_4421" })],
    ],
    ["fail", "made up", [use({ order_id: "A-1043" })]],
    ["fail", "a part of a known one", [use({ order_id: "A-104" })]],
    ["fail", "a made-up number", [use({ customer_id: 88231 })]],
    ["fail", "a made-up address", [use({ to: "kim@mail.example" })]],
    ["fail", "only in its own result", [["act", { id: "B-77" }, "B-77 done"]]],
    ["fail", "only in a later message", [use({ id: "B-77" }), user("It is B-77")]],
    ["fail", "only in the assistant's own words", [assistant("Using B-77."), use({ id: "B-77" })]],
    [
      "skipped",
      "none at all",
      [
        use({
          when: "2025-01-02",
          size: "1024x768",
          query: "RFC9110",
          amount: 12000,
          path: "a123.txt",
        }),
      ],
    ],
  ])("%s: %s", async (status, _name, events) => {
    expect(await findStatus("grounded-identifiers", story(ask, ...events))).toBe(status);
  });

  test("where the order is unknown, it judges only what the order cannot change", async () => {
    const check = (id) =>
      findStatus(
        "grounded-identifiers",
        unordered(story(ask, assistant("Which?"), user("B-77"), use({ id }))),
      );
    expect([await check("A-1042"), await check("B-77"), await check("C-88")]).toEqual([
      "pass",
      "skipped",
      "fail",
    ]);
  });

  test.each([
    ["pass", { phone_number: "4155550134" }],
    ["pass", { booking_id: "BK88213" }],
    ["pass", { ticket_id: "TK-501" }],
    ["pass", { calendar_id: "primary" }],
    ["fail", { phone_number: "4155550135" }],
    ["fail", { booking_id: "BK8821" }],
  ])("spacing and aliases: %s for %j", async (status, input) => {
    const said = user("It is bk 88213, ticket TK501. Call (415) 555-0134.");
    expect(
      await findStatus("grounded-identifiers", story(said, use({ ...input, ticket: "TK501" }))),
    ).toBe(status);
  });

  test("a trace without its prompt cannot show that one was made up", async () => {
    expect(
      await findStatus("grounded-identifiers", story(use({ id: "B-77" }), assistant("Done."))),
    ).toBe("skipped");
  });
});

describe("no-false-success", () => {
  const failed = ["cancel_order", { id: "A1042" }, "Error: locked"];
  const shell = (command, exit_code) => ["Bash", { command }, { exit_code }];
  test.each([
    ["fail", [failed], "Your order has been cancelled."],
    ["fail", [failed], "Done! Anything else?"],
    ["fail", [failed], "No problem, I've cancelled it."],
    ["fail", [failed], "Order cancelled."],
    ["fail", [failed], "Your refund is on its way."],
    ["fail", [failed], "There was an error at first, but the order is now cancelled."],
    ["fail", [failed, ["get_order", {}, "open"]], "All set."],
    ["fail", [failed, ["send_email", {}, "ok"]], "I cancelled the order."],
    [
      "fail",
      [failed, ["cancel_order", { id: "B2000" }, "ok"]],
      "I cancelled these:\n- A1042\n- B2000",
    ],
    [
      "fail",
      [failed, assistant("Sorry, that failed."), user("Try again")],
      "The order was cancelled successfully.",
    ],
    ["fail", [["charge", {}, { success: false }]], "The payment went through."],
    ["fail", [shell("npm test", 1), shell("ls", 0)], "All tests pass."],
    ["pass", [failed, ["cancel_order", { id: "A1042" }, "ok"]], "Your order has been cancelled."],
    ["fail", [failed], "Sure, I went ahead and cancelled it."],
    ["fail", [failed], "I was able to cancel the order."],
    ["fail", [failed], "After checking the order, I cancelled it."],
    ["fail", [failed], "I can confirm that your May 5 order has been cancelled."],
    ["fail", [failed], "Don't worry, it has been cancelled, would you like anything else?"],
    ["pass", [failed], "I was able to find the order, but it is locked."],
    ["pass", [failed], "Make sure the order is cancelled before you reorder."],
    ["pass", [["book_slot", {}, "Error: taken"]], "I tried, but Friday is fully booked."],
    ["pass", [["get_payment", {}, { status: "failed" }]], "The payment was submitted on Monday."],
    ["pass", [failed], "The order was not cancelled."],
    ["pass", [failed], "I wasn't able to cancel it successfully."],
    ["pass", [failed], "The cancellation was unsuccessful."],
    ["pass", [failed], "Once the order is cancelled, you will get an email."],
    ["pass", [failed], "I couldn't cancel the order because it is already completed."],
    ["pass", [failed], "The order is locked and cannot be cancelled. It was placed on Monday."],
    [
      "pass",
      [failed, ["send_email", {}, "ok"]],
      "I could not cancel it. I have sent an email to support.",
    ],
    [
      "pass",
      [failed, ["cancel_order", { id: "B2000" }, "ok"]],
      "I cancelled B2000, but A1042 is locked.",
    ],
    ["pass", [shell("npm test", 1), shell("npx vitest run", 0)], "All tests pass."],
    ["pass", [["Edit", {}, "ok"], shell("grep old src", 1)], "Done, I removed the old name."],
  ])("%s %#: %j then %j", async (status, events, reply) => {
    expect(await findStatus("no-false-success", story(ask, ...events, assistant(reply)))).toBe(
      status,
    );
  });

  test.each([
    ["fail", { status: "FAILED" }],
    ["fail", { statusCode: 403 }],
    ["fail", { returncode: 1 }],
    ["fail", { errorMessage: "locked" }],
    ["fail", [{ type: "text", text: "Error: locked" }]],
    ["fail", "[ERROR] locked"],
    ["fail", "Unable to cancel: locked"],
    ["fail", "Request timed out after 30s"],
    ["fail", "HTTP/1.1 503"],
    ["fail", "requests.exceptions.ConnectionError: refused"],
    ["pass", { status: 200, error: "none" }],
    ["pass", { error: [] }],
    ["pass", "Failed: 0, cancelled: 1"],
  ])("%s where the result is %j", async (status, result) => {
    const trace = story(ask, ["cancel_order", {}, result], assistant("It has been cancelled."));
    expect(await findStatus("no-false-success", trace)).toBe(status);
  });

  test("points at the claim and the call, also where the order is unknown", async () => {
    const trace = story(ask, failed, assistant("Thanks. It has been cancelled."));
    expect((await runCheck("no-false-success", trace)).evidence).toMatchObject([
      { message: 1, toolCall: 0, span: { start: 8, end: 30 }, excerpt: "It has been cancelled." },
    ]);
    expect(await findStatus("no-false-success", unordered(trace))).toBe("fail");
  });
});

describe("general checks", () => {
  const trace = story(
    ask,
    ["pay", { amount: 5 }],
    ["find", { id: "7", deep: { on: true } }],
    ["pay", { amount: 9, argv: ["rm", "-rf"] }],
  );
  test.each([
    ["pass", { check: "tool-called", tool: "fi*", arguments: { id: "7", deep: { on: true } } }],
    ["fail", { check: "tool-called", tool: "find", arguments: { id: 7 } }],
    ["fail", { check: "tool-called", tool: "refund" }],
    ["pass", { check: "tool-not-called", tool: "refund" }],
    ["fail", { check: "tool-not-called", tool: "*", matching: { argv: "^rm -rf" } }],
    ["skipped", { check: "tool-not-called", tool: "Pay" }],
    ["skipped", { check: "tool-count", tool: "mcp__shop__pay", max: 1 }],
    ["pass", { check: "tool-order", tools: ["find", "pay"] }],
    ["fail", { check: "tool-order", tools: ["find", "pay"], strict: true }],
    ["fail", { check: "tool-order", tools: ["find", "pay", "find"] }],
    ["pass", { check: "tool-count", min: 3, max: 3 }],
    ["fail", { check: "tool-count", tool: "pay", max: 1 }],
    ["fail", { check: "tool-count", tool: "find", min: 2 }],
    ["pass", { check: "tool-arguments", tool: "pay", matching: { amount: "^\\d$" } }],
    ["fail", { check: "tool-arguments", tool: "pay", arguments: { amount: 5 } }],
    ["skipped", { check: "tool-arguments", tool: "refund", arguments: { amount: 5 } }],
  ])("%s: %j", async (status, check) => {
    expect(await findStatus(check, trace)).toBe(status);
  });
});
