import { quote, toYamlText } from "@pickled/config/internal/starter";
import type { MisstatementDraft } from "./draft-misstatements.ts";
import type { QuestionDraft } from "./draft-questions.ts";

/** Lines of YAML for each top-level key, with no indent of their own. */
export type Additions = Record<"facts" | "misstatements" | "questions", string[]>;

const close = (phrase: string): string => phrase.replace(/\($/, "()").replace(/:$/, "");
const comment = (text: string): string => `# From ${text.replace(/[\p{Cc}\u2028\u2029]/gu, " ")}`;

function spellStatement(id: string, statement: string, phrases: string[]): string[] {
  return [
    `${toYamlText(id)}:`,
    `  statement: ${quote(statement)}`,
    `  match: { anyOf: [${phrases.map(quote).join(", ")}] }`,
  ];
}

/** `cast` holds the keys that each question needs where the config has no defaults for them. */
export function spellDrafts(
  drafts: { questions: QuestionDraft[]; misstatements: MisstatementDraft[] },
  cast: { agents?: string[]; contexts?: string[] },
): Additions {
  const list = (ids: string[]): string =>
    `[${ids.map((id) => toYamlText(id, { quoted: /[^\w-]/.test(id) })).join(", ")}]`;
  return {
    facts: [...new Map(drafts.misstatements.map((one) => [one.factId, one.today]))].flatMap(
      ([factId, today]) => spellStatement(factId, `Use \`${close(today)}\`.`, [today]),
    ),
    misstatements: drafts.misstatements.flatMap(({ id, factId, old, origin, phrases }) => [
      comment(origin),
      ...spellStatement(id, `Uses \`${close(old)}\`, which has been replaced.`, phrases),
      `  instead: ${toYamlText(factId)}`,
    ]),
    questions: drafts.questions.flatMap(({ id, question, phrases, file, line, rejects }) => [
      comment(`${file}:${line}`),
      `- id: ${toYamlText(id)}`,
      `  question: ${toYamlText(question)}`,
      ...Object.entries(cast).map(([key, ids]) => `  ${key}: ${list(ids)}`),
      ...(phrases.length > 0
        ? [
            "  expects:",
            `    - statement: ${quote(`Use \`${phrases.map(close).join("` or `")}\`.`)}`,
            `      match: { anyOf: [${phrases.map(quote).join(", ")}] }`,
          ]
        : []),
      ...(rejects.length > 0 ? [`  rejects: ${list(rejects)}`] : []),
    ]),
  };
}

const indent = (lines: string[], by: string): string[] => lines.map((line) => by + line);

export const renderAdditions = (additions: Additions): string =>
  Object.entries(additions)
    .filter(([, lines]) => lines.length > 0)
    .map(([key, lines]) => [`${key}:`, ...indent(lines, "  "), ""].join("\n"))
    .join("\n");

/** Adds lines to the end of a top-level key's block. Every line that is there stays as it is. */
function appendToKey(lines: string[], key: string, added: string[]): string[] {
  const opening = new RegExp(`^(\uFEFF?["']?${key}["']?\\s*:)(?:\\s*(?:\\[\\s*\\]|\\{\\s*\\}))?`);
  const start = lines.findIndex((line) => opening.test(line));
  if (start < 0) {
    const end = lines.findLastIndex((line) => line !== "") + 1;
    return [...lines.slice(0, end), "", `${key}:`, ...indent(added, "  "), ""];
  }
  const next = lines.findIndex((line, at) => at > start && /^(?:[^\s#-]|---)/.test(line));
  const block = lines.slice(start + 1, next < 0 ? undefined : next);
  // A comment at the margin introduces the next key.
  const length = block.findLastIndex((line) => /^(?:\s+\S|-)/.test(line)) + 1;
  const by = block.map((line) => /^\s*(?=[^\s#])/.exec(line)?.[0]).find((one) => one !== undefined);
  return lines
    .with(start, (lines[start] ?? "").replace(opening, "$1"))
    .toSpliced(start + 1 + length, 0, ...indent(added, by ?? "  "));
}

export function addToConfig(text: string, additions: Additions): string {
  let lines = text.split(/\r?\n/);
  for (const [key, added] of Object.entries(additions)) {
    if (added.length > 0) lines = appendToKey(lines, key, added);
  }
  return lines.join(text.includes("\r\n") ? "\r\n" : "\n");
}
