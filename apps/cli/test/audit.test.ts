import { readFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, makeRepository, pickled } from "@pickled/testkit";
import { expect, test } from "vitest";

test("an error exits 1, and a warning only with --fail-on warning", async () => {
  const dead = await pickled(["audit"], {
    cwd: makeRepository({ "AGENTS.md": "[a](guide.md)", "docs/guide.md": "" }),
  });
  expect(dead.exitCode).toBe(1);
  expect(dead.stdout).toContain(
    "AGENTS.md:1  error  The link guide.md leads to no file. Did you mean docs/guide.md?",
  );
  const cwd = makeFolder({ "llms.txt": "No title" });
  expect((await pickled(["audit"], { cwd })).exitCode).toBe(0);
  expect((await pickled(["audit", "--fail-on", "warning"], { cwd })).exitCode).toBe(1);
});

test("an empty folder passes and says so, and a missing one is refused", async () => {
  expect(await pickled(["audit"])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining("No agent-facing"),
  });
  expect(await pickled(["audit", "nowhere"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("nowhere"),
  });
});

test("every format keeps a file's text as text", async () => {
  const cwd = makeRepository({
    "my app/AGENTS.md": "[a](<a|b&#27;&#91;2J.md>) [b](<b&#x202e;[c](d).md>)",
  });
  const json = JSON.parse((await pickled(["audit", "my app", "--json"], { cwd })).stdout);
  expect(json.findings[0]).toMatchObject({
    rule: "broken-link",
    severity: "error",
    file: "AGENTS.md",
    line: 1,
  });
  expect((await pickled(["audit"], { cwd })).stdout).toContain("b\\u202e[c]");
  const markdown = (await pickled(["audit", "--format", "markdown"], { cwd })).stdout;
  expect(markdown).toContain("a\\|b");
  expect(markdown).not.toContain("[c](d)");

  await pickled(["audit", "my app", "--format", "sarif", "-o", "audit.sarif"], { cwd });
  const { version, runs } = JSON.parse(readFileSync(join(cwd, "audit.sarif"), "utf8"));
  expect(version).toBe("2.1.0");
  expect(runs[0].results[0]).toMatchObject({
    ruleId: "broken-link",
    level: "error",
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: "my%20app/AGENTS.md" },
          region: { startLine: 1 },
        },
      },
    ],
  });
});
