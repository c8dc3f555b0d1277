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
