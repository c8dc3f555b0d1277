import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { scoreAnswer } from "@pickled/scoring";
import { findProgram } from "@pickled/system/internal";
import { makeFolder } from "@pickled/testkit";
import { type Browser, chromium } from "playwright-core";
import { afterAll, expect, test } from "vitest";
import { renderReceipt } from "../src/index.ts";
import { attempt, builds, manyTasks, missed, questions, vetoed, yes } from "./fixtures.ts";

const executablePath = findProgram("chromium", process.env.PATH);
const inChromium = test.runIf(executablePath);
const QUIET = ["gpu", "quic", "background-networking", "component-update", "sync"].map(
  (part) => `--disable-${part}`,
);
let browser: Browser | undefined;
afterAll(() => browser?.close());

async function open(receipt, options = {}) {
  browser ??= await chromium.launch({ executablePath, args: [...QUIET, "--no-first-run"] });
  const folder = makeFolder({
    "report.html": await renderReceipt({ receipt, format: "html", verbose: true }),
  });
  const url = pathToFileURL(join(folder, "report.html")).href;
  const page = await browser.newPage({ offline: true, ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => request.url() !== url && faults.push(request.url()));
  await page.goto(url);
  return { page, faults };
}

inChromium("hostile text stays text, and fits a dark phone", async () => {
  const hostile = `"'></script><!--<script>console.log(1)</script><img src=x onerror=console.log(2)>${"w".repeat(200)}`;
  const trial = missed({ cause: "not-in-source", file: hostile }, { response: hostile });
  const receipt = questions(
    { [hostile]: { "a/blind": [trial], "<b>a/handed": [trial] } },
    { product: { name: hostile, description: hostile } },
  );
  const { page, faults } = await open(receipt, {
    viewport: { width: 360, height: 700 },
    colorScheme: "dark",
  });
  expect(await page.textContent("h1")).toBe(hostile);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(
    "rgb(17, 21, 18)",
  );
  await page.click("#map button");
  expect(await page.textContent("dialog pre")).toBe(hostile);
  expect(await page.locator("img").count()).toBe(0);
  expect(faults).toEqual([]);
});

inChromium("the keyboard opens a cell to its answer, with matches highlighted", async () => {
  const answer = "Run npm install acme-legacy.";
  const { decisions } = scoreAnswer({ answer, ...questions({}) });
  const cells = { "a/blind": [missed()], "a/handed": [vetoed({ response: answer, decisions })] };
  const { page } = await open(questions(manyTasks(2, () => cells)));
  await page.focus("[name=cause]");
  for (const key of ["Tab", "ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  expect(await page.textContent("#cell-title")).toBe("How do I t1?");
  expect((await page.locator("mark.misstatement").allTextContents()).join("")).toBe("acme-legacy");
  await page.keyboard.press("Escape");
  expect(await page.getAttribute(":focus", "aria-label")).toBe("t1, a · handed: Ungrounded 0/1");
});

inChromium("a build opens to its diff", async () => {
  const { page } = await open(
    builds({ retry: { "a/handed": [attempt("failed", { diff: "@@\n-old\n+new\n" })] } }),
  );
  await page.click("#map button");
  expect(await page.textContent("dialog .added")).toBe("+new\n");
});

inChromium("5,000 cells can be filtered", async () => {
  const cellsOf = (index) =>
    Object.fromEntries(
      [..."abcde"].map((agent) => [`${agent}/handed`, [index % 100 ? yes() : vetoed()]]),
    );
  const { page, faults } = await open(questions(manyTasks(1000, cellsOf)));
  expect(await page.locator("#map button").count()).toBe(5000);
  await page.selectOption("[name=cause]", "taught-by-source");
  await page.selectOption("[name=agent]", "b");
  expect(await page.locator("#map button:visible").count()).toBe(10);
  await page.fill("[name=text]", "T900");
  expect(await page.textContent("#shown")).toBe("Showing 1 of 5000 cells.");
  expect(faults).toEqual([]);
});

const PHONE = { viewport: { width: 390, height: 720 } };
const listShown = (page) =>
  page.locator("#map button:enabled:visible").evaluateAll((all) => all.map((one) => one.value));
const mixed = () =>
  questions({
    a: { "x/handed": [yes()], "y/handed": [vetoed()] },
    b: {
      "x/handed": [missed({ cause: "not-in-source", file: "docs/start.md" })],
      "y/handed": [yes()],
    },
  });

inChromium("a fix leads to its cells, and the filters hold after Back", async () => {
  const { page, faults } = await open(mixed());
  await page.click("#fixes button");
  expect(await listShown(page)).toEqual(["1"]);
  await page.goBack();
  await expect.poll(() => listShown(page)).toHaveLength(4);
  for (const [text, cells] of [
    ["old_name", ["1"]],
    ["start.md", ["2"]],
  ]) {
    await page.fill("[name=text]", text);
    expect(await listShown(page)).toEqual(cells);
  }
  await page.fill("[name=text]", "");
  await page.selectOption("[name=result]", "yes");
  await page.goto("about:blank");
  await page.goBack();
  expect(await page.inputValue("[name=result]")).toBe("yes");
  await expect.poll(() => listShown(page)).toEqual(["0", "3"]);
  expect(faults).toEqual([]);
});

inChromium("a build shows every command, and its failing output first and plain", async () => {
  const command = { group: "failToPass", timedOut: false, stdout: "", stderr: "" };
  const commands = [
    { ...command, name: "quiet", run: "true", exitCode: 0, passed: true },
    {
      ...command,
      name: "tests",
      run: "npm t",
      exitCode: 1,
      passed: false,
      stderr: "\u001b[31mno\u001b[0m",
    },
  ];
  const diff = "diff --git a/q b/q\n--- a/q\n+++ b/q\n@@ -1 +1 @@\n--- a comment\n+++ i\n";
  const { page } = await open(
    builds({ retry: { "a/handed": [attempt("failed", { commands, diff })] } }),
  );
  await page.click("#map button");
  expect(await page.locator("dialog summary").allTextContents()).toEqual([
    "tests (exit 1), stderr",
    "quiet (exit 0)",
    "Changed files",
    "Diff",
  ]);
  expect(await page.textContent("dialog details[open] pre")).toBe("no");
  expect(await page.locator(".removed, .added").allTextContents()).toEqual([
    "--- a comment\n",
    "+++ i\n",
  ]);
});

inChromium(
  "a CI-safe cell names its commands, says how to see more, and outlasts a drag",
  async () => {
    const { page } = await open(
      builds({ retry: { "a/handed": [attempt("passed")] } }, { runId: "r1" }),
    );
    await page.click("#map button");
    expect(await page.textContent(".commands")).toContain("retries: npm test");
    expect(await page.textContent(".how")).toContain("pickled report r1 --verbose");
    await page.hover("#cell-title");
    await page.mouse.down();
    await page.mouse.move(2, 2);
    await page.mouse.up();
    expect(await page.isVisible("dialog")).toBe(true);
    await page.mouse.click(2, 2);
    expect(await page.isVisible("dialog")).toBe(false);
  },
);

inChromium("a phone shows the first fix, whole questions, the focused cell and Close", async () => {
  const trials = [vetoed({ response: "A line.\n".repeat(200) })];
  const cells = Object.fromEntries([..."abcdef"].map((agent) => [`${agent}/handed`, trials]));
  const receipt = questions(
    manyTasks(26, () => cells),
    { threshold: 80 },
  );
  for (const task of receipt.questions) task.question += " And what then?".repeat(12);
  const { page } = await open(receipt, PHONE);
  const isInView = (selector) =>
    page
      .locator(selector)
      .first()
      .evaluate((node) => {
        const { left, right, top, bottom } = node.getBoundingClientRect();
        const points = [
          [left + 4, top + 4],
          [right - 4, bottom - 4],
        ];
        return points.every(([x, y]) => node.contains(document.elementFromPoint(x, y)));
      });
  expect(await isInView("#fixes li")).toBe(true);
  expect(await page.$eval("#map tbody span", (node) => node.scrollHeight - node.clientHeight)).toBe(
    0,
  );
  await page.focus("#map button");
  for (const width of [390, 760]) {
    await page.setViewportSize({ width, height: 720 });
    for (const key of ["End", ...Array(9).fill("ArrowDown"), "Home", ...Array(9).fill("ArrowUp")]) {
      await page.keyboard.press(key);
      expect(await isInView(":focus")).toBe(true);
    }
  }
  await page.keyboard.press("Enter");
  await page.$eval("dialog", (node) => node.scrollTo(0, 2000));
  expect(await isInView("#close")).toBe(true);
});
