import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import type { Config, Project } from "@pickled/config";
import { parseYaml } from "@pickled/config/internal";
import { interpretConfig } from "@pickled/config/internal/starter";
import type { Place, SourceDocument } from "@pickled/scoring";
import { createSearch, indexSource } from "@pickled/scoring/internal";
import { InputError } from "@pickled/system";
import { asRecord, writeFileAtomic } from "@pickled/system/internal";
import { checkWholeNumber } from "../options.ts";
import { loadApi } from "../project-api.ts";
import { createProjectRedactor } from "../redactor.ts";
import { loadSources } from "../sources.ts";
import { draftMisstatements, type MisstatementDraft } from "./draft-misstatements.ts";
import { draftQuestions, type QuestionDraft } from "./draft-questions.ts";
import { listPassages, type Passage } from "./passages.ts";
import { findReplacements, readDeprecations } from "./replacements.ts";
import { type Additions, addToConfig, renderAdditions, spellDrafts } from "./write-drafts.ts";

/** What `suggestTasks` takes. */
export interface SuggestOptions {
  project: Project;
  /** The most questions to draft, and the most misstatements. The default is 60. */
  limit?: number;
  /** Adds the drafts to the config file. */
  write?: boolean;
  signal?: AbortSignal;
}

/** Drafts for a suite, to be read before they are trusted. */
export interface Suggestions {
  questions: QuestionDraft[];
  misstatements: MisstatementDraft[];
  /** The drafts, as they are added to a config. */
  yaml: string;
  /** The current pages that no question rests on, of the suite or of the drafts. */
  uncoveredPages: string[];
}

async function readDocs({ project, signal }: SuggestOptions): Promise<SourceDocument[]> {
  const contexts = Object.keys(project.config.sources).map((source) => ({ source }));
  const sources = [...(await loadSources({ project, contexts, signal })).values()];
  const documents = sources.flatMap(({ text }) => text?.documents ?? []);
  if (documents.length > 0) {
    const unique = [...new Map(documents.map((one) => [one.file, one])).values()];
    return createProjectRedactor(project).value(unique);
  }
  const message = `${basename(project.file)} has no source to draft from. Add your docs under "sources".`;
  throw sources[0]?.failure ?? new InputError({ code: "no-sources", message });
}

/** Where the docs answer each of the suite's questions. */
function findAnswers(config: Config, documents: SourceDocument[], passages: Passage[]): Place[] {
  const index = indexSource(documents);
  const headed = passages.map((one) => ({ ...one, heading: one.trail.join(" ") }));
  const search = createSearch(headed, { heading: 1 });
  return config.questions.flatMap(({ question, expects }): Place[] => {
    if (expects.length === 0)
      return search(question)
        .slice(0, 1)
        .map(({ item }) => item);
    const facts = expects.flatMap((id) => config.facts[id] ?? []);
    return facts.flatMap(
      (fact) => index.findFact(fact, { ...config, question }).listPlaces()[0] ?? [],
    );
  });
}

/** The first question's agents and contexts stand in for any that `defaults` lacks. */
function chooseCast({ config }: Project, text: string): Parameters<typeof spellDrafts>[1] {
  const defaults = asRecord(asRecord(parseYaml({ text, label: "" }).value).defaults);
  const [model] = [...config.questions, ...config.builds];
  const reading = Object.values(config.contexts).filter(({ source }) => source !== undefined);
  return {
    ...(!defaults.agents && { agents: model?.agents ?? Object.keys(config.agents).slice(0, 1) }),
    ...(!defaults.contexts && {
      contexts: model?.contexts ?? reading.slice(0, 1).map(({ id }) => id),
    }),
  };
}

async function writeDrafts(project: Project, text: string, additions: Additions): Promise<void> {
  const content = addToConfig(text, additions);
  const label = basename(project.file);
  try {
    await interpretConfig(parseYaml({ text: content, label }), project);
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    const message =
      `${label} is unchanged: drafts can be added only to keys that are written one entry to a ` +
      "line. Run it again without `write`, and paste in what it prints.";
    throw new InputError({ code: "config-not-extendable", message, cause });
  }
  await writeFileAtomic({ path: project.file, content });
}

export async function suggestTasks(options: SuggestOptions): Promise<Suggestions> {
  const { project, limit = 60, write } = options;
  checkWholeNumber("limit", limit);
  const { config } = project;
  const documents = await readDocs(options);
  const passages = listPassages(documents);
  const answers = findAnswers(config, documents, passages);
  const isCovered = ({ file, line, lastLine }: Passage): boolean =>
    answers.some((one) => one.file === file && one.line >= line && one.line <= lastLine);

  const api = await loadApi(project);
  const findUnknownName = ({ file, line, lastLine }: Passage): string | undefined => {
    const page = documents.find((one) => one.file === file);
    const { findings = [] } = (page && api?.checkPage(page)) ?? {};
    const own = findings.filter((one) => one.line >= line && one.line <= lastLine);
    return own.find(({ problem }) => problem === "unknown")?.name;
  };
  const deprecations = api?.listDeprecations() ?? [];
  const replacements = [...findReplacements(passages), ...readDeprecations(deprecations)];
  // Those that current pages still show come first, as they lead to a fix.
  const code = passages.filter((one) => one.isCurrent).flatMap((one) => one.blocks);
  const isShown = ({ old }: MisstatementDraft): number =>
    Number(code.some(({ text }) => text.includes(old)));
  const misstatements = draftMisstatements(config, replacements)
    .sort((a, b) => isShown(b) - isShown(a))
    .slice(0, limit);
  const questions = draftQuestions({
    config,
    passages,
    misstatements,
    isCovered,
    findUnknownName,
    limit,
  });

  const text = await readFile(project.file, "utf8");
  const additions = spellDrafts({ questions, misstatements }, chooseCast(project, text));
  const yaml = renderAdditions(additions);
  if (write && yaml !== "") await writeDrafts(project, text, additions);

  const covered = new Set([...answers, ...questions].map(({ file }) => file));
  const pages = new Set(passages.filter(({ role }) => role === "current").map(({ file }) => file));
  return {
    questions,
    misstatements,
    yaml,
    uncoveredPages: [...pages].filter((one) => !covered.has(one)),
  };
}
