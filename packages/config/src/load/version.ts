import { asRecord, closestName, InputError, isRecord } from "@pickled/system/internal";
import { problemsError, type YamlDocument } from "../yaml/problems.ts";
import { asList, listWords, type Mapping, type YamlPath } from "../yaml/values.ts";

const RETIRED_KEYS = ["scenarios", "toolsets", "access", "tasks", "checks"];

const MIGRATE =
  "Run `pickled migrate` to see its version 2 form, and add --write to replace the file.";

/** The top of a config of any version up to ours. */
export function topMapping(document: YamlDocument): Mapping {
  const { value, label } = document;
  if (value === undefined) {
    const message = `${label}:1:1  the file is empty, with no "schemaVersion: 2". Delete it and run \`pickled init\`.`;
    throw new InputError({ code: "bad-config", message });
  }
  if (!isRecord(value)) {
    const message =
      'the file must be a mapping of keys to values that starts with "schemaVersion: 2".';
    throw problemsError(document, [{ path: [], message }], "bad-config");
  }
  if (Number(value.schemaVersion) > 2) {
    const message = `schemaVersion ${value.schemaVersion} is newer than this Pickled, which reads version 2. Upgrade Pickled.`;
    throw problemsError(document, [{ path: ["schemaVersion"], message }], "config-too-new");
  }
  return value;
}

/** Where this file has keys that only older formats have: at its top, or else in a question. */
export function retiredPaths(top: Mapping): YamlPath[] {
  const retiredIn = (value: unknown): string[] =>
    RETIRED_KEYS.filter((key) => Object.hasOwn(asRecord(value), key));
  if (retiredIn(top).length > 0) return retiredIn(top).map((key) => [key]);
  const questions = asList(top.questions);
  const index = questions.findIndex((question) => retiredIn(question).length > 0);
  return retiredIn(questions[index]).map((key) => ["questions", index, key]);
}

export function refuseOlderFormat(document: YamlDocument, top: Mapping): void {
  const retired = retiredPaths(top);
  if (Number(top.schemaVersion) === 2 && retired.length === 0) return;
  const names = retired.map((path) => `"${path.at(-1)}"`);
  const slip = Object.keys(top).find(
    (key) => key !== "schemaVersion" && closestName(key, ["schemaVersion"]),
  );
  const fault =
    retired.length > 0
      ? `has ${listWords(names, "and")}, from a format older than "schemaVersion: 2"`
      : `needs "schemaVersion: 2"${slip ? `, not "${slip}"` : ""}, and may be in an older format`;
  const path = retired[0] ?? [slip ?? "schemaVersion"];
  throw problemsError(
    document,
    [{ path, at: "key", message: `the file ${fault}. ${MIGRATE}` }],
    "old-config",
  );
}
