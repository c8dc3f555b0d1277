import { dump } from "js-yaml";
import { listModes } from "../pairing.ts";
import { isPlainSearch, PROVIDER_NAMES } from "../providers.ts";
import type { Product } from "../types.ts";
import type { StarterAgent } from "./choose-agent.ts";
import type { FirstQuestion } from "./first-question.ts";
import type { Survey } from "./survey.ts";

export interface StarterParts {
  schemaName: string;
  product: Product;
  agent: StarterAgent;
  survey: Survey;
  question: FirstQuestion | undefined;
  /** With a `problem`, they are written as a comment. */
  api?: { packages: string[]; prelude?: string[]; problem?: string };
}

/** Past this, about 25,000 tokens for each question, agents are given tools to search the docs. */
const MAX_INJECTED_BYTES = 100_000;

/** A text as one line of YAML that reads back as itself, with no variable put in. */
export function toYamlText(text: string, { quoted = false } = {}): string {
  const literal = text.replace(/\$\{[A-Z_][A-Z0-9_]*\}/g, "$$$&");
  return dump(literal, { lineWidth: -1, forceQuotes: quoted, quoteStyle: "double" }).trimEnd();
}

export const quote = (text: string): string => toYamlText(text, { quoted: true });
const list = (texts: string[]): string => `[${texts.map(quote).join(", ")}]`;
const toPath = (path: string): string => quote(path.startsWith("../") ? path : `./${path}`);
const keep = (...lines: unknown[]): string[] => lines.filter((line) => typeof line === "string");

function listSources({ glob, exclude, readme, llms }: Survey): string[] {
  const excluded = exclude.length > 0 ? `, exclude: ${list(exclude)}` : "";
  const docs = glob ? `codebase: ${quote(glob)}${excluded}` : readme && `path: ${toPath(readme)}`;
  return keep(docs && `  docs: { ${docs} }`, llms && `  llms: { path: ${toPath(llms)} }`);
}

function listContexts({ survey, agent }: StarterParts): [string, string][] {
  const { pages, bytes, llms, instructions, skills } = survey;
  const isSearched = bytes > MAX_INJECTED_BYTES && listModes(agent).includes("mcp");
  const contexts = {
    with_docs: pages.length > 0 && `mode: ${isSearched ? "mcp" : "inject"}, source: docs`,
    with_llms: llms && "mode: inject, source: llms",
    with_agents_md: instructions && `mode: project, instructions: ${toPath(instructions)}`,
    with_skills: skills.length > 0 && `mode: project, skills: [${skills.map(toPath).join(", ")}]`,
  };
  return Object.entries(contexts).flatMap(([id, keys]) => (keys ? [[id, keys]] : []));
}

function spellApi({ api }: StarterParts): string[] {
  if (!api) return [];
  const lines = ["api:", `  packages: ${list(api.packages)}`];
  if (api.prelude?.length) {
    lines.push(
      "  prelude: | # what snippets may take for granted",
      ...api.prelude.map((line) => `    ${line}`),
    );
  }
  return [
    "",
    "# Code in answers and docs is held to these packages' own types.",
    ...(api.problem
      ? [`Turn it on once this is put right: ${api.problem}`, ...lines].map((line) => `# ${line}`)
      : lines),
  ];
}

function spellQuestions({ question }: StarterParts): string[] {
  if (!question) return ["questions: []"];
  return [
    "questions:",
    "  - id: install",
    `    question: ${toYamlText(question.question)}`,
    "    expects: # what a right answer says; `rejects` takes what it never says",
    "      - statement: Gives the install command.",
    `        match: { anyOf: ${list(question.phrases)} }`,
    "    examples: # `pickled test` scores these for free",
    `      pass: ${list([`Run \`${question.phrases[0]}\`.`])}`,
    '      fail: ["I do not know."]',
  ];
}

export function spellStarter(parts: StarterParts): string {
  const { schemaName, product, agent, survey } = parts;
  const sources = listSources(survey);
  const contexts = listContexts(parts);
  const [first, ...others] = contexts.map(([id]) => id);
  // Plain search remembers nothing, so it has no score from memory to be compared with.
  const used = keep((!first || !isPlainSearch(agent.provider)) && "memory", first);
  return keep(
    `# yaml-language-server: $schema=./${schemaName}`,
    "schemaVersion: 2",
    "",
    "product:",
    `  name: ${toYamlText(product.name)}`,
    `  description: ${toYamlText(product.description)}`,
    ...spellApi(parts),
    "",
    "# What agents may read: a path, a url or a codebase glob.",
    ...(sources.length > 0
      ? ["sources:", ...sources]
      : ["# sources:", "#   docs: { path: ./README.md }"]),
    "",
    `# Who answers: ${PROVIDER_NAMES.join(", ")}.`,
    "agents:",
    `  ${agent.id}:`,
    ...[`provider: ${agent.provider}`, ...agent.settings].map((line) => `    ${line}`),
    isPlainSearch(agent.provider)
      ? "  # claude: { provider: claude-code, model: claude-haiku-4-5 }"
      : "  search: { provider: keyword } # plain search: free, and the same every time",
    "",
    "# What an agent is given: memory (nothing), inject (a source's text), web, mcp or project.",
    "contexts:",
    `  memory: { mode: memory${first ? ", control: true" : ""} }`,
    ...contexts.map(([id, keys]) => `  ${id}: { ${keys} }`),
    "",
    "defaults:",
    `  agents: [${agent.id}${isPlainSearch(agent.provider) ? "" : ", search"}]`,
    `  contexts: [${used.join(", ")}]${others.length > 0 ? ` # add ${others.join(", ")} to compare` : ""}`,
    "",
    "# `pickled suggest --write` drafts questions from the docs.",
    ...spellQuestions(parts),
    "",
    "# To fail CI below a score:",
    "# thresholds: { questions: 80 }",
    "",
  ).join("\n");
}
