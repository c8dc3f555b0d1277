import { MATCH_KEYS, MATCH_KINDS } from "@pickled/scoring/internal";
import { asRecord } from "@pickled/system/internal";
import type schema from "../../schema.json";
import { asList, describePath, type YamlPath } from "../yaml/values.ts";
import { type Findings, follow } from "./findings.ts";
import type { WrittenStatement } from "./in-place.ts";

type SchemaKey = keyof typeof schema.definitions.statement.properties.match.properties;
/** A match kind that the schema lacks does not compile. */
const SCHEMA_KEYS = MATCH_KEYS satisfies SchemaKey[];

/** Checks what is asked and scored: patterns must compile, and no text may hold a secret. */
export function checkTexts(
  findings: Findings,
  statements: WrittenStatement[],
  secrets: string[],
): void {
  const { config, errors } = findings;
  function refuseSecret(text: unknown, path: YamlPath): void {
    if (typeof text !== "string" || !secrets.some((secret) => text.includes(secret))) return;
    const advice = "Remove it. For the literal text of a variable, write $${NAME}.";
    errors.push({
      path,
      message: `${describePath(path)} holds a secret, which must not be asked or scored. ${advice}`,
    });
  }

  function refuseSecrets(lists: unknown, path: YamlPath): void {
    for (const [key, list] of Object.entries(asRecord(lists))) {
      for (const [index, text] of asList(list).entries()) refuseSecret(text, [...path, key, index]);
    }
  }

  for (const {
    section,
    fields: { match, instead },
    path: place,
  } of statements) {
    const insteadPath = [...place, "instead"];
    if (section === "facts" && instead !== undefined) {
      const message = `${describePath(place)} is a fact, and only a misstatement takes "instead". Remove it.`;
      errors.push({ path: insteadPath, at: "key", message });
    } else
      follow(findings, {
        owner: describePath(insteadPath),
        section: "facts",
        name: instead,
        path: insteadPath,
      });
    refuseSecrets(match, [...place, "match"]);
    for (const key of SCHEMA_KEYS) {
      for (const [index, entry] of asList(asRecord(match)[key]).entries()) {
        const given = typeof entry === "string" && entry.trim() !== "";
        const problem = given && MATCH_KINDS[key].findProblem?.(entry);
        if (!problem) continue;
        const path = [...place, "match", key, index];
        const reason = problem.replace(/\.?$/, ".");
        errors.push({
          path,
          message: `${describePath(path)} is not a usable pattern: ${reason}`,
        });
      }
    }
  }
  for (const [index, { question, examples }] of asList(config.questions).map(asRecord).entries()) {
    refuseSecret(question, ["questions", index, "question"]);
    refuseSecrets(examples, ["questions", index, "examples"]);
  }
  for (const [index, { goal }] of asList(config.builds).map(asRecord).entries()) {
    refuseSecret(goal, ["builds", index, "goal"]);
  }
}
