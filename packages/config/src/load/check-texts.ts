import { regexProblem } from "@pickled/scoring/internal";
import { asList, asMapping, describePath, type YamlPath } from "../yaml/values.ts";
import { type Findings, listEntries } from "./findings.ts";

/** Checks what is asked and scored: patterns must compile, and no text may hold a secret. */
export function checkTexts({ config, errors }: Findings, secrets: string[]): void {
  function refuseSecret(text: unknown, path: YamlPath): void {
    if (typeof text !== "string" || !secrets.some((secret) => text.includes(secret))) return;
    const advice = "Remove it. For the literal text of a variable, write $${NAME}.";
    errors.push({
      path,
      message: `${describePath(path)} holds a secret, which must not be asked or scored. ${advice}`,
    });
  }

  function refuseSecrets(lists: unknown, path: YamlPath): void {
    for (const [key, list] of Object.entries(asMapping(lists))) {
      for (const [index, text] of asList(list).entries()) refuseSecret(text, [...path, key, index]);
    }
  }

  for (const section of ["facts", "misstatements"]) {
    for (const [id, { match }] of listEntries(config[section])) {
      refuseSecrets(match, [section, id, "match"]);
      for (const [index, pattern] of asList(asMapping(match).regex).entries()) {
        const problem =
          typeof pattern === "string" && pattern.trim() !== "" ? regexProblem(pattern) : undefined;
        if (!problem) continue;
        const path = [section, id, "match", "regex", index];
        errors.push({
          path,
          message: `${describePath(path)} is not a usable pattern: ${problem.replace(/\.?$/, ".")}`,
        });
      }
    }
  }
  for (const [index, { question, examples }] of asList(config.questions).map(asMapping).entries()) {
    refuseSecret(question, ["questions", index, "question"]);
    refuseSecrets(examples, ["questions", index, "examples"]);
  }
  for (const [index, { goal }] of asList(config.builds).map(asMapping).entries()) {
    refuseSecret(goal, ["builds", index, "goal"]);
  }
}
