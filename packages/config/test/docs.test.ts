import { readFileSync } from "node:fs";
import { CONTEXT_MODES } from "@pickled/scoring/internal";
import { formatBytes, groupDigits } from "@pickled/system/internal";
import { expect, test } from "vitest";
import schema from "../schema.json" with { type: "json" };
import { listModes, providerAbilities, YAML_LIMITS } from "../src/internal.ts";
import { load } from "./helpers.ts";

const readPage = (name) =>
  readFileSync(new URL(`../../../docs/${name}.md`, import.meta.url), "utf8");
const page = readPage("config");
const { definitions } = schema;

/** Every key below a schema, with dots, down to the values that a person types. */
function keysOf({ properties }, prefix = "") {
  return Object.entries(properties).flatMap(([key, value]) =>
    value.properties ? keysOf(value, `${prefix}${key}.`) : [[prefix + key, value]],
  );
}

const SECTIONS = [
  "sources",
  "agents",
  "contexts",
  "facts",
  "misstatements",
  "questions",
  "builds",
  "audit",
];

/** These have one row, which links to the page that gives their keys. */
const LINKED = ["api", "cues"];

const TABLES = {
  "Top level": [
    ...keysOf(schema).filter(([key]) => ![...SECTIONS, ...LINKED].includes(key.split(".")[0])),
    ...LINKED.map((key) => [key, schema.properties[key]]),
  ],
  "`sources`": keysOf(definitions.source),
  "`agents`": keysOf(definitions.agent),
  "`contexts`": [
    ...keysOf(definitions.context).filter(([key]) => key !== "servers"),
    ...keysOf(definitions.server, "servers.*."),
  ],
  "`facts` and `misstatements`": keysOf(definitions.statement),
  "`questions`": keysOf(definitions.question),
  "`builds`": keysOf(definitions.build),
  "Verifier commands": keysOf(definitions.verifierCommand),
  "`audit`": keysOf(schema.properties.audit),
};

test.each(Object.entries(TABLES))(
  "the table under %s has the schema's keys, defaults and choices",
  (heading, keys) => {
    const table = page.split(`# ${heading}\n`)[1].split("| key |")[1].split("\n\n")[0];
    const rows = new Map(
      [...table.matchAll(/^\| `(.+?)` \|(.*?)\|(.*)/gm)].map(([, key, ...cells]) => [key, cells]),
    );
    expect([...rows.keys()].sort()).toEqual(keys.map(([key]) => key).sort());
    for (const [key, value] of keys) {
      const [fallback, meaning] = rows.get(key);
      expect(value.description, key).toBeTruthy();
      if (value.default !== undefined) expect(fallback.trim(), key).toBe(`\`${value.default}\``);
      for (const choice of value.enum ?? []) expect(meaning, key).toContain(`\`${choice}\``);
    }
  },
);

test("the schema offers every provider and mode, and every key of theirs", () => {
  const { agent, context } = definitions;
  expect(agent.properties.provider.enum.toSorted()).toEqual(Object.keys(providerAbilities).sort());
  expect(context.properties.mode.enum).toEqual(CONTEXT_MODES);
  for (const { settings } of Object.values(providerAbilities))
    expect(Object.keys(agent.properties)).toEqual(expect.arrayContaining(settings));
});

test("the table of providers says what each can do", () => {
  const rows = readPage("agents").split("\n");
  for (const [name, { canBuild, settings }] of Object.entries(providerAbilities)) {
    const modes = listModes({ provider: name });
    expect(rows.find((row) => row.startsWith(`| \`${name}\` |`))).toContain(
      `| ${modes.join(", ")} | ${canBuild ? "yes" : "no"} | ${settings.join(", ") || "none"} |`,
    );
  }
});

test("the limits are the reader's", () => {
  const { bytes, depth, values, characters } = YAML_LIMITS;
  const limits = [
    formatBytes(bytes),
    `${depth} levels`,
    `${groupDigits(values)} values, ${formatBytes(characters)}`,
  ];
  for (const limit of limits) expect(page).toContain(`| ${limit}`);
});

test("the example loads without a warning", async () => {
  expect((await load(/```yaml\n(.*?)```/s.exec(page)[1])).warnings).toEqual([]);
});
