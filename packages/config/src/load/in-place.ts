import { MATCH_KEYS } from "@pickled/scoring/internal";
import { asRecord, isRecord } from "@pickled/system/internal";
import { asList, describePath, type Mapping, type YamlPath } from "../yaml/values.ts";
import { type Findings, listEntries } from "./findings.ts";

const SECTIONS = ["facts", "misstatements"] as const;
const LISTS = [
  ["questions", "expects", "facts"],
  ["questions", "rejects", "misstatements"],
  ["builds", "requires", "facts"],
] as const;

/** A fact or a misstatement, and where the file has it. */
export interface WrittenStatement {
  section: (typeof SECTIONS)[number];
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
  const written: WrittenStatement[] = [];
  const declared = { facts: new Map<string, unknown>(), misstatements: new Map<string, unknown>() };

  function declare(statement: WrittenStatement, id: string): string {
    const { section, fields, path } = statement;
    if (declared[section].has(id)) {
      const problem = `has the id "${id}", as one of the ${section} already does`;
      errors.push({ path, message: `${describePath(path)} ${problem}. Give it another id.` });
    }
    if (isRecord(fields.instead))
      fields.instead = declareInPlace(
        "facts",
        fields.instead,
        [...path, "instead"],
        `${id}.instead`,
      );
    declared[section].set(id, { statement: describeMatch(fields.match), ...fields });
    written.push(statement);
    return id;
  }

  function declareInPlace(
    section: WrittenStatement["section"],
    { id, ...fields }: Mapping,
    path: YamlPath,
    defaultId: string,
  ): string {
    return declare({ section, fields, path }, String(id ?? defaultId));
  }

  for (const section of SECTIONS) {
    for (const [id, fields] of listEntries(config[section]))
      declare({ section, fields, path: [section, id] }, id);
  }
  for (const [kind, key, section] of LISTS) {
    for (const [taskIndex, task] of asList(config[kind]).map(asRecord).entries()) {
      const list = asList(task[key]);
      let count = 0;
      for (const [index, entry] of list.entries()) {
        if (!isRecord(entry)) continue;
        const defaultId = `${task.id ?? taskIndex}.${++count}`;
        list[index] = declareInPlace(section, entry, [kind, taskIndex, key, index], defaultId);
      }
    }
  }
  // A section of the wrong type stays, so that its names are not also reported as undeclared.
  for (const section of SECTIONS)
    if (isRecord(config[section] ?? {})) config[section] = Object.fromEntries(declared[section]);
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
