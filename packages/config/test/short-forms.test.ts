import { expect, test } from "vitest";
import { build, load, refusal } from "./helpers.ts";

const defaults = { agents: ["api"], contexts: ["blind"], trials: 3 };
const ask = (more) => ({ defaults, questions: [{ id: "q", question: "How?", ...more }] });
const says = (phrase, more) => ({ match: { allOf: [phrase] }, ...more });

test("a task takes from defaults only what it leaves out", async () => {
  const { config } = await load({
    ...ask({ expects: ["install"], tags: ["a", 2] }),
    builds: [{ ...build, contexts: undefined, trials: 1 }],
  });
  expect(config.questions[0]).toMatchObject({ ...defaults, tags: ["a", "2"] });
  expect(config.builds[0]).toMatchObject({
    agents: ["coder"],
    contexts: ["blind"],
    trials: 1,
    tags: [],
  });
});

test("statements in place are declared like any other", async () => {
  const expects = [
    "install",
    says("kiln warm"),
    says("${FLAG}", { id: "flag", statement: "A flag." }),
  ];
  const rejects = [{ match: { anyOf: ["--a", "--b"] }, instead: "flag" }];
  const { config, warnings } = await load(ask({ expects, rejects }), { env: { FLAG: "--fast" } });
  expect(config.questions[0]).toMatchObject({
    expects: ["install", "q.1", "flag"],
    rejects: ["q.1"],
  });
  expect(config.facts["q.1"]).toEqual(says("kiln warm", { statement: 'Says "kiln warm".' }));
  expect(config.facts.flag).toEqual(says("--fast", { statement: "A flag." }));
  expect(config.misstatements["q.1"]).toEqual({ ...rejects[0], statement: 'Says "--a" or "--b".' });
  expect(warnings).toEqual([expect.stringContaining("${FLAG} in questions[0].expects[2].match")]);
});

test.each([
  [
    { ...ask({ expects: ["install"] }), defaults: { agents: ["api"] } },
    'needs the key "contexts". Add it, or set defaults.contexts.',
  ],
  [
    { ...ask({ expects: ["install"], agent: ["api"], contexts: ["blind"] }), defaults: undefined },
    'Did you mean "agents"?',
  ],
  [
    { ...ask({ expects: ["install"] }), defaults: { ...defaults, agents: ["apu"] } },
    'defaults names the agent "apu"',
  ],
  [{ defaults, builds: [{ ...build, agents: undefined }] }, "anthropic cannot edit files"],
  [ask({ expects: [{ statement: "s" }] }), 'questions[0].expects[0] needs the key "match"'],
  [ask({ expects: [["a"]] }), "expects[0] must be an id, or a mapping"],
  [
    ask({ expects: [{ match: { regex: ["("] } }] }),
    "questions[0].expects[0].match.regex[0] is not a usable pattern",
  ],
  [ask({ expects: [says("a", { id: "install" })] }), 'has the id "install"'],
  [
    { facts: { install: says("a", { statement: "s", instead: "install" }) } },
    'only a misstatement takes "instead"',
  ],
  [ask({ rejects: [says("a", { instead: "instal" })] }), 'Did you mean "install"?'],
])("mistake %# gets one line that says how to fix it", async (config, words) => {
  const message = await refusal(config);
  expect(message).toContain(words);
  expect(message).toMatch(/^pickled\.yml:\d+:\d+ [^\n]*$/);
});

test("instead may hold its fact in place", async () => {
  const misstatements = {
    old: says("kiln clean", { statement: "Old.", instead: says("kiln purge") }),
  };
  const { config } = await load({ misstatements });
  expect(config.facts[config.misstatements.old.instead].match).toEqual({ allOf: ["kiln purge"] });
});
