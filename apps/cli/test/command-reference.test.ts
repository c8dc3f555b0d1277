import { readFileSync } from "node:fs";
import { pickled } from "@pickled/testkit";
import { expect, test } from "vitest";

const reference = readFileSync(new URL("../../../docs/commands.md", import.meta.url), "utf8");

const flagsIn = (text) => [...text.matchAll(/--[a-z][a-z-]*/g)].map(([flag]) => flag);

/** Every runnable command and its flags, as `--help` gives them. */
async function commandsUnder(words) {
  const { stdout } = await pickled([...words, "--help"]);
  const prefix = ["pickled", ...words].join(" ");
  const children = [...stdout.matchAll(new RegExp(`^  ${prefix} ([a-z-]+)`, "gm"))].map(
    ([, name]) => name,
  );
  if (children.length === 0) {
    const flags = [...stdout.matchAll(/^ {2}(?:-\w, | {4})(--[a-z-]+)/gm)].map(([, flag]) => flag);
    return {
      [words.join(" ")]: flags.filter((flag) => flag !== "--help" && flag !== "--version").sort(),
    };
  }
  const commands = {};
  // `completion` prints its script whatever follows it.
  for (const child of children)
    Object.assign(
      commands,
      child === "completion" ? { completion: [] } : await commandsUnder([...words, child]),
    );
  return commands;
}

/** The flags in the first column of the table under a heading. */
function flagsUnder(heading) {
  const section = reference.split(`## ${heading}\n`)[1].split("\n## ")[0];
  return section
    .split("\n")
    .flatMap((line) => (line.startsWith("| `") ? flagsIn(line.split(" | ")[0]) : []));
}

test("docs/commands.md lists exactly the commands and flags that the CLI has", async () => {
  const groups = {
    "run flags": flagsUnder("Run flags"),
    "replay flags": flagsUnder("Replay flags"),
  };
  const rows = [...reference.matchAll(/^\| \[?`pickled ([a-z -]+?)(?: [[<].*?)?`.* \|(.*)\|$/gm)];
  const documented = rows.map(([, command, flags]) => {
    const shared = Object.entries(groups).flatMap(([name, members]) =>
      flags.includes(name) ? members : [],
    );
    return [command, [...flagsIn(flags), ...shared].sort()];
  });
  expect(Object.fromEntries(documented)).toEqual(await commandsUnder([]));
});
