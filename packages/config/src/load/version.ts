import { didYouMean, InputError } from "@pickled/system/internal";
import { problemsError, type YamlDocument } from "../yaml/problems.ts";
import { isMapping, listWords, type Mapping } from "../yaml/values.ts";

const RETIRED_KEYS = ["scenarios", "toolsets", "access", "tasks", "checks"];

const MIGRATE = "Run `pickled migrate` to see its version 2 form, and add --write to replace the file.";

/** The top of a config of any version up to ours. */
export function topMapping(document: YamlDocument): Mapping {
  const { value, label } = document;
  if (value === undefined) {
    const message = `${label}:1:1  the file is empty, with no "schemaVersion: 2". Delete it and run \`pickled init\`.`;
    throw new InputError({ code: "bad-config", message });
  }
  if (!isMapping(value)) {
    const message = 'the file must be a mapping of keys to values that starts with "schemaVersion: 2".';
    throw problemsError(document, [{ path: [], message }], "bad-config");
  }
  if (Number(value.schemaVersion) > 2) {
    const message = `schemaVersion ${value.schemaVersion} is newer than this Pickled, which reads version 2. Upgrade Pickled.`;
    throw problemsError(document, [{ path: ["schemaVersion"], message }], "config-too-new");
  }
  return value;
}

/** The keys in this file that only older formats have. */
export function retiredKeys(top: Mapping): string[] {
  return RETIRED_KEYS.filter((key) => Object.hasOwn(top, key));
}

export function refuseOlderFormat(document: YamlDocument, top: Mapping): void {
  const retired = retiredKeys(top);
  const isVersion2 = Number(top.schemaVersion) === 2;
  if (isVersion2 && retired.length === 0) return;
  const names = listWords(
    retired.map((key) => `"${key}"`),
    "and",
  );
  const slip = Object.keys(top).find((key) => key !== "schemaVersion" && didYouMean(key, ["schemaVersion"]));
  const message =
    retired.length > 0
      ? `the file has ${names}, from a format older than "schemaVersion: 2". ${MIGRATE}`
      : `the file needs "schemaVersion: 2"${slip ? `, and has "${slip}"` : ""}. If it is in an older format: ${MIGRATE}`;
  throw problemsError(document, [{ path: [retired[0] ?? slip ?? "schemaVersion"], at: "key", message }], "old-config");
}
