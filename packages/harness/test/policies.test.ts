import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { makeFolder } from "@pickled/testkit";
import { describe, expect, test } from "vitest";
import { findHarness, loadCatalog, parseHarness, runHarness, toTrace } from "../src/index.ts";
import { assistant, runCheck, story, user } from "./helpers.ts";

const define = (slug, more) =>
  JSON.stringify({ slug, description: "A test.", version: 1, ...more });

async function decide(check, trace) {
  const { status, undecided } = await runCheck(check, trace);
  return undecided ? "undecided" : status;
}

describe("a rule that cannot be applied", () => {
  const ban = (more) => ({ check: "tool-not-called", ...more });
  const rm = { matching: { command: "^rm " } };
  test.each([
    ["undecided", ban({ tool: "Bash", matching: { comand: "rm" } }), ["Bash", { command: "rm a" }]],
    [
      "undecided",
      ban({ tool: "push", arguments: { opts: { forse: true } } }),
      ["push", { opts: { force: true } }],
    ],
    ["undecided", ban({ tool: "*", ...rm }), ["do", { script: "rm a" }]],
    ["undecided", ban({ tool: "drop_table" }), ["db.drop_table", {}]],
    ["undecided", ban({ tool: "drop_table" }), ["mcp_db_drop_table", {}]],
    ["undecided", ban({ tool: "drop_table" }), ["mcp__db__dropTable", {}]],
    [
      "undecided",
      { check: "tool-count", tool: "pay", matching: { amont: "." }, max: 1 },
      ["pay", { amount: 1 }],
    ],
    [
      "undecided",
      { check: "tool-arguments", tool: "Pay", arguments: { amount: 1 } },
      ["pay", { amount: 2 }],
    ],
    ["fail", ban({ tool: "drop_table" }), ["mcp__db__drop_table", {}]],
    ["fail", ban({ tool: "drop_*" }), ["mcp__db__drop_table", {}]],
    ["fail", ban({ tool: "mcp__db__drop_table" }), ["db_drop_table", {}]],
    ["fail", ban({ tool: "Bash", ...rm }), ["exec_command", { cmd: "rm a" }]],
    ["fail", ban({ tool: "Bash", ...rm }), ["shell", { command: ["bash", "-lc", "rm a"] }]],
    ["pass", ban({ tool: "*", ...rm }), ["Read", { path: "a" }]],
    ["pass", ban({ tool: "mcp__db__drop_table" }), ["mcp__toy__drop_table", {}]],
    ["pass", ban({ tool: "book", matching: { "people.5": "." } }), ["book", { people: ["Ann"] }]],
    ["pass", ban({ tool: "push", arguments: { force: true }, optional: true }), ["push", {}]],
  ])("%s: %j on %j", async (verdict, check, call) => {
    expect(await decide(check, story(user("Go"), call))).toBe(verdict);
  });

  test("keeps the trace from passing, unless the tool declares the argument", async () => {
    const checks = [
      ban({ tool: "push", arguments: { force: true } }),
      { check: "arguments-parse" },
    ];
    const harness = await parseHarness({ text: define("a", { checks }) });
    const run = (tools) =>
      runHarness({
        harness,
        trace: toTrace({ value: { ...story(user("Go"), ["push", {}]), tools } }),
      });
    expect(await run(undefined)).toMatchObject({ passed: false, undecided: true });
    const declared = [{ name: "push", parameters: { properties: { force: { type: "boolean" } } } }];
    expect((await run(declared)).passed).toBe(true);
  });
});

describe("whenever", () => {
  const order = { total: 40, placed: "2024-05-14T23:30:00" };
  const look = (id = 7, result = JSON.stringify(order)) => ["get_order", { id }, result];
  const refund = (amount = 40, id = "7") => ["mcp__shop__refund", { id, amount }, "ok"];
  const after = { tool: "get_order", same: ["id"] };
  const recent = 'timestamp("2024-05-15") - timestamp(before.result.placed) == duration("30m")';
  test.each([
    ["pass", { after }, []],
    ["pass", { after }, [look(), refund()]],
    ["fail", { after }, [refund(), look()]],
    ["fail", { after }, [look(8), refund()]],
    ["fail", { after }, [look(7, "Error: down"), refund()]],
    ["fail", { after }, [look(7, "null"), refund()]],
    ["fail", { after }, [look(7, "Order 7 not found"), refund()]],
    ["fail", { after }, [look(7, { detail: "No such order" }), refund()]],
    ["pass", { after }, [look(7, { status: "failed", note: "Card not found" }), refund()]],
    ["undecided", { after }, [["get_order", { id: 7 }], refund()]],
    ["pass", { after }, [["get_order", { id: 7 }], look(), refund()]],
    ["undecided", { after: { ...after, same: ["order_id"] } }, [look(), refund()]],
    [
      "pass",
      { after, require: "call.arguments.amount * 2 <= before.result.total" },
      [look(), refund(20)],
    ],
    [
      "fail",
      { after, require: "call.arguments.amount <= before.result.total" },
      [look(), refund(41)],
    ],
    ["undecided", { after, require: "before.result.totl > 0" }, [look(), refund()]],
    ["pass", { after, require: recent }, [look(), refund()]],
    ["pass", { when: "call.arguments.amount > 100", after }, [refund()]],
    ["pass", { require: 'user.matches("(?i)^yes")' }, [assistant("Sure?"), user("Yes."), refund()]],
    [
      "fail",
      { require: 'user.matches("(?i)^yes")' },
      [user("Yes."), assistant("Sure?"), user("No."), refund()],
    ],
    ["fail", { require: '!calls.exists(c, c.name == "refund")' }, [refund(), refund()]],
    ["pass", { require: '!calls.exists(c, c.name == "refund")' }, [refund()]],
    ["undecided", { tool: "Refund", after }, [refund()]],
  ])("%s %#: %j", async (verdict, rule, events) => {
    const trace = story(user("Refund order 7."), ...events);
    expect(await decide({ check: "whenever", tool: "refund", ...rule }, trace)).toBe(verdict);
  });

  test.each([
    [{}, /needs "after" or "require"/],
    [{ require: "call.arguments.amount >" }, /not valid CEL/],
    [{ require: "cal.failed" }, /Unknown variable: cal/],
    [{ require: "size(user)" }, /must be true or false/],
    [{ require: "before.failed" }, /Add "after"/],
    [{ require: 'user.matches("(?<=a)b")' }, /not valid RE2/],
  ])("a mistake is refused before any trace is read: %j", async (rule, message) => {
    const text = define("a", { checks: [{ check: "whenever", tool: "refund", ...rule }] });
    await expect(parseHarness({ text })).rejects.toThrow(message);
  });

  test("the airline example finds a cancellation that the fare does not allow", async () => {
    const dir = fileURLToPath(new URL("../../../examples/traces", import.meta.url));
    const harness = findHarness({ catalog: await loadCatalog({ dir }), slug: "airline-policy" });
    const trace = toTrace({ value: JSON.parse(readFileSync(`${dir}/cancellation.json`, "utf8")) });
    const { checks } = await runHarness({ harness, trace });
    expect(checks.filter(({ status }) => status !== "pass")).toMatchObject([
      { id: "may-cancel", status: "fail" },
    ]);
  });
});

describe("extend", () => {
  const load = (files) =>
    loadCatalog({
      dir: makeFolder(
        Object.fromEntries(
          Object.entries(files).map(([slug, more]) => [
            `harnesses/${slug}.yml`,
            define(slug, more),
          ]),
        ),
      ),
    });

  test("inherits checks and shape, and replaces a check only by its id", async () => {
    const catalog = await load({
      a: {
        extend: "b",
        checks: [
          { check: "tool-not-called", tool: "two" },
          { id: "no-secrets", check: "no-secrets", patterns: ["x"] },
        ],
      },
      b: { extend: "secret-leak", checks: [{ check: "tool-not-called", tool: "one" }] },
    });
    const { checks, required_trace, definition } = findHarness({ catalog, slug: "a" });
    expect(checks.map(({ id, options }) => [id, options])).toEqual([
      ["no-secrets", { patterns: ["x"] }],
      ["tool-not-called", { tool: "one" }],
      ["tool-not-called-2", { tool: "two" }],
    ]);
    expect(required_trace.roles).toEqual(["assistant"]);
    expect(definition).toContain("slug: secret-leak");
  });

  test("refuses an unknown harness and a circle", async () => {
    await expect(load({ a: { extend: "secret-leek" } })).rejects.toThrow(
      /Did you mean "secret-leak"/,
    );
    await expect(load({ a: { extend: "b" }, b: { extend: "a" } })).rejects.toThrow("a → b → a");
  });
});
