import { MATCH_KEYS } from "@pickled/scoring/internal";
import { asRecord, isRecord } from "@pickled/system/internal";
import { asList, describePath, type Mapping, type YamlPath } from "../yaml/values.ts";
import type { Findings } from "./findings.ts";

const LISTS = [
  ["questions", "expects", "facts"],
  ["questions", "rejects", "misstatements"],
  ["builds", "requires", "facts"],
] as const;

/** A fact or a misstatement, and where the file has it. */
export interface WrittenStatement {
  section: "facts" | "misstatements";
  fields: Mapping;
  path: YamlPath;
}

function describeMatch(match: unknown): string {
  const phrases = MATCH_KEYS.flatMap((key) => asList(asRecord(match)[key]));
  const joiner = phrases.length === asList(asRecord(match).anyOf).length ? " or " : ", ";
  return `Says ${phrases.map((one) => (typeof one === "string" ? `"${one}"` : JSON.stringify(one))).join(joiner)}.`;
}

/**
 * Declares each statement that a task writes in place, and leaves its id there, so that all later
 * steps see ids alone. Returns every statement of the file.
 */
export function declareStatements({ config, errors }: Findings): WrittenStatement[] {
  const written = (["facts", "misstatements"] as const).flatMap((section) =>
    Object.entries(asRecord(config[section])).map(
      ([id, fields]): WrittenStatement => ({
        section,
        fields: asRecord(fields),
        path: [section, id],
      }),
    ),
  );
  for (const [kind, key, section] of LISTS) {
    const declared = new Map(Object.entries(asRecord(config[section])));
    for (const [taskIndex, task] of asList(config[kind]).map(asRecord).entries()) {
      const list = asList(task[key]);
      let count = 0;
      for (const [index, entry] of list.entries()) {
        if (!isRecord(entry)) continue;
        count++;
        const { id = `${task.id ?? taskIndex}.${count}`, ...fields } = entry;
        const path = [kind, taskIndex, key, index];
        if (declared.has(String(id))) {
          const message = `${describePath(path)} has the id "${id}", as one of the ${section} already does. Give it another id.`;
          errors.push({ path, message });
        }
        declared.set(String(id), { statement: describeMatch(fields.match), ...fields });
        written.push({ section, fields, path });
        list[index] = String(id);
      }
    }
    config[section] = Object.fromEntries(declared);
  }
  return written;
}

/** An id from a question's words, so that it stays the same when others are added. */
export const makeQuestionId = (question: string): string =>
  (question.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-").replace(/^how-(do|can)-i-/, "");

/** Gives each question that is written as its text alone the usual form. */
export function spellOutQuestions({ config }: Findings): void {
  const questions = asList(config.questions);
  for (const [index, question] of questions.entries()) {
    if (typeof question === "string") questions[index] = { id: makeQuestionId(question), question };
  }
}
