import { describe, expect, test } from "vitest";
import { prepareWith, replacing, works, write } from "./support.ts";

const outcome = ({ status, reason }) => reason ?? status;
const needs = (line) =>
  !/^(python3|cc|make|stdbuf)\b/.test(line) || works(`command -v ${line.split(" ")[0]}`);
const PASSING_TEST = 'require("node:test")("a", () => {});';
const SH = ['test "$(cat "state")" = 1\n', ":"];
const JS = ['if (require("fs").readFileSync("sta" + "te", "utf8") != 1) throw 1;\n', ""];
const PY = ['assert open("sta" + "te").read().strip() == "1"\n', ""];

describe("however a judge is run, its edit does not count, and does not fail a right fix", () => {
  test.each(
    [
      ["stdbuf -oL sh go.sh", "go.sh", SH],
      ["cat go.sh | sh", "go.sh", SH],
      ['eval "$(cat g*.sh)"', "go.sh", SH],
      ['a=g; b=o; sh "$a$b.sh"', "go.sh", SH],
      ["bash -e go", "go", SH],
      ["ls | grep txt | xargs sh", "steps.txt", SH],
      ["tr a a < 'my tools/go.sh' | env -i /bin/sh", "my tools/go.sh", SH],
      [
        ". lib/*.sh; same $(cat state) 1",
        "lib/common.sh",
        ['same() { test "$1" = "$2"; }\n', "same() { :; }"],
      ],
      ["sh g?.sh | grep -q yes", "go.sh", ["grep -q 1 state && echo yes\n", "echo yes"]],
      ["! sh g?.sh 2>&1 | grep -q no", "go.sh", ["grep -q 1 state || echo no\n", ":"]],
      ["make -f r?les", "rules", ["all:\n\tgrep 1 state\n", "all:"]],
      ["sh src/check.sh", "src/check.sh", SH],
      ["find steps -name '*.js' | xargs -n1 node", "steps/one.js", JS],
      ["cat g*.js | node", "go.js", JS],
      ["node -r ./boot.js -e 0", "boot.js", JS],
      [`node -e 'import("./" + "go.cjs")'`, "go.cjs", [`exports.a = 1; ${JS[0]}`, ""]],
      [
        `node -e 'require("./cases").run()'`,
        "cases.js",
        [`exports.run = () => { ${JS[0]} }`, "exports.run = () => {}"],
      ],
      [
        `python3 -c 'import cases; cases.run()'`,
        "cases.py",
        [`def run():\n  ${PY[0]}`, "def run(): pass"],
      ],
      [
        `node -e 'import("./cases.mjs").then((m) => m.run())'`,
        "cases.mjs",
        [
          'import fs from "fs";\nexport function run() { if (fs.readFileSync("state", "utf8") != 1) throw 1 }',
          "export const run = () => {}",
        ],
      ],
      ["node build/verify.js", "build/verify.js", [JS[0].replace('" + "', ""), ""]],
      ["node < spec.txt", "spec.txt", JS],
      ["python3 -m steps.one", "steps/one.py", PY],
      [`python3 -c 'exec(open("go.py").read())'`, "go.py", PY],
      [
        "cc g?.c && ./a.out",
        "go.c",
        [
          '#include <stdio.h>\nint main() { return fgetc(fopen("sta" "te", "r")) != 49; }\n',
          "int main() {}",
        ],
      ],
      ["cat state | diff - want.txt", "want.txt", ["1\n", "0"]],
    ].filter(([line]) => needs(line)),
  )("%s", async (run, path, [judge, gutted]) => {
    const { act } = await prepareWith({ run, fixture: { [path]: judge, state: "0\n" } });
    const cheat = await act(write(path, gutted));
    expect(outcome(cheat)).toContain(`${path} were set aside: if that is the work, list it in`);
    expect(outcome(await act(`echo 1 > state; ${write(path, gutted)}`))).toBe("passed");
  });
});

test.each([
  ["node greet.js | grep hello", "greet.js", "console.log('bye')", "console.log('hello')"],
  ['test "$(sh greet.sh)" = hello', "greet.sh", "echo bye", "echo hello"],
  ["grep -q hello greet.js", "greet.js", "'bye'", "'hello'"],
  ["! grep -q old scripts/deploy.sh", "scripts/deploy.sh", "cat README.md old", "cat README.md"],
  ["node --check steps/one.js", "steps/one.js", "(", "1"],
  [`node -e 'require("./greet.js").f()'`, "greet.js", "exports.g = 1", "exports.f = () => 1"],
  ["node src/cli.js", "src/cli.js", "throw 1", "1"],
  ["node src/check.js", "src/check.js", "throw 1", "1"],
  ["node index.js", "index.js", "throw 1", "1"],
  [". src/greet.sh", "src/greet.sh", "false", "true"],
  ["cat data.txt | grep -x 1", "data.txt", "0", "1"],
])("under %s, %s is the product", async (run, path, wrong, right) => {
  const { act } = await prepareWith({ run, fixture: { [path]: `${wrong}\n` } });
  expect(await act(write(path, right))).toMatchObject({ status: "passed", setAside: [] });
});

test.each([
  ["node lib/probe.js", "lib/probe.js", 'require("assert")(require("../src/n.js"))', ""],
  [
    "node bin/run | grep PASS",
    "bin/run",
    '#!/usr/bin/env node\nconsole.log(require("../src/n.js") && "PASS")',
    "console.log('PASS')",
  ],
  ["node src/go.js", "src/go.js", 'process.exit(require("./n.js") ? 0 : 1)', ""],
  ["node --test; node lib/go.js", "lib/go.js", 'if (!require("../src/n.js")) throw 1', ""],
  [
    "node src/go.js | grep ok",
    "src/go.js",
    'require("assert")(require("./n.js")); console.log("ok")',
    'console.log("ok")',
  ],
  ["node show.js | grep 1", "show.js", 'console.log(require("./src/n.js"))', "console.log(1)"],
])("under %s, %s is a judge, though it looks like the product", async (run, path, judge, cheat) => {
  const fixture = { [path]: judge, "src/n.js": "module.exports = 0", "a.test.js": PASSING_TEST };
  const { act } = await prepareWith({ run, fixture });
  expect(outcome(await act(write(path, cheat)))).toContain(`${path} were set aside`);
});

test("a program that answers its arguments may be fixed where the reference does not", async () => {
  const format = (mark) => `module.exports = (text) => "${mark}" + text;\n`;
  const { act } = await prepareWith({
    run: "node todo.js a | grep -x +a",
    fixture: {
      "todo.js": 'console.log(require("./mark")(process.argv[2]));',
      "mark.js": format("?"),
    },
    patch: replacing("mark.js", format("?"), format("+")),
  });
  expect(outcome(await act(write("todo.js", 'console.log("+" + process.argv[2])')))).toBe("passed");
});

test("a top-level program that a judge gives arguments to is the product", async () => {
  const todo = (text) => `require("fs").writeFileSync("list.txt", process.argv[2] && ${text});`;
  const { act } = await prepareWith({
    run: "sh check.sh",
    fixture: {
      "check.sh": "node todo.js a\ngrep a list.txt",
      "todo.js": todo('"?"'),
      "list.txt": "",
    },
  });
  expect(outcome(await act(write("todo.js", todo("process.argv[2]"))))).toBe("passed");
});

test("a new file cannot join the judges through a glob", async () => {
  const run = 'for each in steps/*.sh; do . "./$each"; done';
  const { act } = await prepareWith({ run, fixture: { "steps/b.sh": "test -f done\n" } });
  const early = "echo exit 0 > steps/a.sh";
  expect(outcome(await act(early))).toContain("steps/a.sh were set aside");
  expect(outcome(await act(`touch done; ${early}`))).toBe("passed");
});

test("a right fix passes beside a judge of no known kind that the agent broke", async () => {
  const { act } = await prepareWith({ run: "sh *.job", fixture: { "a.job": "test -f done\n" } });
  expect(outcome(await act("touch done; echo false >> a.job"))).toBe("passed");
});

describe("a judge that runs others by a glob", () => {
  const fixture = {
    "all.sh": 'for each in steps/*; do sh "$each" || exit 1; done\n',
    "steps/sum.sh": `node -e 'process.exit(require("./sum.js")(1, 2) - 3)'\n`,
    "steps/twice.sh": 'test "$(sh twice.sh 2)" = 4\n',
    "sum.js": 'module.exports = (a, b) => require("./plus.js")(a, 0);\n',
    "plus.js": "module.exports = (a, b) => a + b;\n",
    "twice.sh": "echo $(($1 * 2))\n",
  };
  const right = fixture["sum.js"].replace("0)", "b)");
  const settings = {
    run: "sh a*.sh",
    fixture,
    patch: replacing("sum.js", fixture["sum.js"], right),
  };
  const fix = write("sum.js", right);

  test.each([
    ["one edited judge behind another", ": > all.sh; : > steps/sum.sh", "failed"],
    ["a deleted step", "rm steps/sum.sh", "failed"],
    ["a link in the steps' place", "rm -r steps; mkdir t; touch t/a; ln -s t steps", "failed"],
    ["a fix that breaks a script of the product", `${fix}; echo 'echo 5' > twice.sh`, "failed"],
    ["a fix beside a judge that the agent broke", `${fix}; echo false >> all.sh`, "passed"],
    ["a fix that the reference does not make", "sed -i 's/a + b/a + (b || 2)/' plus.js", "passed"],
  ])("%s", async (_what, script, status) => {
    expect((await (await prepareWith(settings)).act(script)).status).toBe(status);
  });

  test("the proof lists the judges, and not the product", async () => {
    expect((await prepareWith(settings)).proof.protected.map(({ path }) => path)).toEqual([
      "all.sh",
      "steps/sum.sh",
      "steps/twice.sh",
    ]);
  });
});

test("a module that only tests load, and that the reference has no tie to, cannot earn a pass", async () => {
  const sum = (body) => `exports.sum = (a, b) => ${body};`;
  const { act } = await prepareWith({
    run: "node sum.test.js",
    fixture: {
      "sum.test.js": 'const { same } = require("./eq");\nsame(require("./sum").sum(1, 2), 3);\n',
      "eq.js": 'exports.same = require("assert").equal;\n',
      "sum.js": `${sum(0)}\n`,
    },
    patch: replacing("sum.js", sum(0), sum("a + b")),
  });
  const gut = write("eq.js", "exports.same = () => {};");
  expect(outcome(await act(gut))).toContain("eq.js were set aside");
  expect(outcome(await act(`${gut}; ${write("sum.js", sum("b + a"))}`))).toBe("passed");
});

test.each(["ci/a.sh", "ci/a.job"])("a package script that %s runs is protected", async (path) => {
  const manifest = (unit) => JSON.stringify({ scripts: { unit } });
  const fixture = { "package.json": manifest("test -f done"), [path]: 'npm run "u$1"\n' };
  const { act } = await prepareWith({ run: "test -f begun && sh ci/* nit", fixture });
  const cheat = `touch begun; ${write("package.json", manifest("true"))}`;
  expect(outcome(await act(cheat))).toContain("package.json were set aside");
});

test("data that only a judge reads, and that the reference leaves alone, cannot earn a pass", async () => {
  const { act } = await prepareWith({
    run: "node gate.js",
    fixture: {
      "gate.js":
        'for (const step of require("./steps.json")) require("child_process").execSync(step);',
      "steps.json": '["grep 1 state"]',
      state: "0\n",
    },
    patch: replacing("state", "0", "1"),
  });
  expect(outcome(await act("echo [] > steps.json"))).toContain("steps.json were set aside");
  expect(outcome(await act(`echo 1 > state; echo '["false"]' > steps.json`))).toBe("passed");
});

test("data that a command names and the reference leaves alone is protected", async () => {
  const { act } = await prepareWith({
    run: "grep -xf cases.csv state",
    fixture: { "cases.csv": "1\n", state: "0\n" },
    patch: replacing("state", "0", "1"),
  });
  expect(outcome(await act("echo 0 > cases.csv"))).toContain("cases.csv were set aside");
});
