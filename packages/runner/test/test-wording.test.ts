import { expect, test } from "vitest";
import { testProject } from "../src/index.ts";
import { openSuite, suiteConfig } from "./support.ts";

test("a warning about a source says what to write", async () => {
  const config = suiteConfig({ count: 1, contexts: ["handed"] });
  config.misstatements.legacy.instead = "install";
  const suite = await openSuite({ config, files: { "README.md": "Install acme-legacy.\n" } });
  const { warnings } = await testProject({ project: await suite.load() });
  expect(warnings.map(({ message }) => message)).toEqual([
    expect.stringContaining("It needs `npm install acme`."),
    expect.stringContaining("Replace `acme-legacy` with `npm install acme`."),
  ]);
});
