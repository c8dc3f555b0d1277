import type { Config } from "@pickled/config";
import { makeQuestionId } from "@pickled/config/internal/starter";
import { createSearch } from "@pickled/scoring/internal";
import type { MisstatementDraft } from "./draft-misstatements.ts";
import { findFactPhrases, findImportPath } from "./facts.ts";
import type { Passage } from "./passages.ts";
import { askAboutHeading, askAboutPage, listQuestions } from "./questions.ts";
import { claimId, says, show, toStatement } from "./statements.ts";
import { Vocabulary } from "./vocabulary.ts";

/** A question that the docs answer, and the code that its answer needs. */
export interface QuestionDraft {
  id: string;
  question: string;
  /** Any one will do. Empty where the question is there to bring out wrong code in its section. */
  phrases: string[];
  file: string;
  line: number;
  /** The ids of drafted misstatements. */
  rejects: string[];
}

interface Candidate extends Omit<QuestionDraft, "id" | "rejects"> {
  text: string;
  weight: number;
  /** A wrong or replaced name in its section's code. */
  fault?: string;
}

interface DraftOptions {
  config: Config;
  passages: Passage[];
  misstatements: MisstatementDraft[];
  /** Whether a question of the suite already rests on a passage. */
  isCovered(passage: Passage): boolean;
  findUnknownName(passage: Passage): string | undefined;
  limit: number;
}

const FOR_CONTRIBUTORS = /contribut|(?:^|\/)(?:AGENTS|CLAUDE|development|releasing)\b/;

const join = (parts: { text: string }[]): string => parts.map(({ text }) => text).join("\n");

/** One from each group in turn, so that no page or folder crowds out the rest. */
function takeInTurns<Item>(items: Item[], pickGroup: (item: Item) => string): Item[] {
  const turns = new Map<string, number>();
  const ranked = items.map((item) => {
    const turn = turns.get(pickGroup(item)) ?? 0;
    turns.set(pickGroup(item), turn + 1);
    return { item, turn };
  });
  return ranked.sort((a, b) => a.turn - b.turn).map(({ item }) => item);
}

function listCandidates({ config, misstatements, ...options }: DraftOptions): Candidate[] {
  const passages = options.passages.filter(
    ({ isCurrent, file }) => isCurrent && !FOR_CONTRIBUTORS.test(file),
  );
  const vocabulary = new Vocabulary(passages, config.product.name);
  const barred = [
    ...config.questions.flatMap(({ expects }) => expects.flatMap((id) => config.facts[id] ?? [])),
    ...Object.values(config.misstatements),
    ...misstatements.map(({ phrases }) => toStatement(...phrases)),
  ];
  const seen = new Set(config.questions.map(({ question }) => makeQuestionId(question)));
  const isNew = (...keys: string[]): boolean =>
    keys.every((key) => !seen.has(key)) && keys.every((key) => seen.add(key));

  return passages.flatMap((passage): Candidate[] => {
    if (options.isCovered(passage)) return [];
    const code = join(passage.blocks.filter(({ status }) => status === "current"));
    const old = misstatements.find(({ phrases }) => phrases.some((one) => code.includes(one)));
    const fault = options.findUnknownName(passage) ?? old?.id;
    const shared = {
      file: passage.file,
      text: join([...passage.sentences, ...passage.blocks]),
      fault,
    };
    const found = listQuestions(passage, vocabulary).flatMap(({ question, line, lead }) => {
      const fact = findFactPhrases(passage, { question, line, lead }, vocabulary);
      if (!fact) return [];
      const bare = fact.phrases.map((phrase) => phrase.replace(/^[.-]+|[(:=]$/g, ""));
      const wanted = toStatement(...fact.phrases);
      const isSound =
        !bare.some((name) => question.includes(`\`${name}`)) &&
        !says(question, wanted, config) &&
        says(shared.text, wanted, config) &&
        !fact.phrases.some((phrase) => barred.some((one) => says(show(phrase), one, config)));
      return isSound && isNew(makeQuestionId(question), ...bare)
        ? [{ ...shared, ...fact, question, line }]
        : [];
    });
    const [about, path] = [askAboutPage(passage), findImportPath(passage)];
    const isFree = path && !barred.some((one) => says(`Use \`"${path}"\`.`, one, config));
    if (about && isFree && isNew(makeQuestionId(about), path)) {
      found.push({ ...shared, question: about, phrases: [path], line: passage.line, weight: 3 });
    }
    const question = fault && found.length === 0 ? askAboutHeading(passage, vocabulary) : undefined;
    return question && isNew(makeQuestionId(question))
      ? [{ ...shared, question, phrases: [], line: passage.line, weight: 0 }]
      : found;
  });
}

/**
 * A third of the questions may go to sections with a fault, one for each, as those lead to a fix.
 */
function pickCandidates(candidates: Candidate[], limit: number): Candidate[] {
  const strongest = candidates.toSorted((a, b) => b.weight - a.weight);
  const isInvented = ({ fault = "" }: Candidate): number => Number(!fault.startsWith("old-"));
  const aimed = strongest
    .filter(({ fault }, at) => fault && strongest.findIndex((one) => one.fault === fault) === at)
    .sort((a, b) => isInvented(b) - isInvented(a))
    .slice(0, Math.ceil(limit / 3));
  const rest = strongest.filter((one) => one.phrases.length > 0 && !aimed.includes(one));
  const byPage = takeInTurns([...aimed, ...rest], ({ file }) => file).filter(
    (one) => !aimed.includes(one),
  );
  const pages = new Set(rest.map(({ file }) => file)).size;
  const spread = takeInTurns(byPage.slice(0, pages), ({ file }) => file.replace(/[^/]*$/, ""));
  return [...aimed, ...spread, ...byPage.slice(pages)].slice(0, limit);
}

export function draftQuestions(options: DraftOptions): QuestionDraft[] {
  const { config, misstatements, limit } = options;
  const picked = pickCandidates(listCandidates(options), limit);
  const search = createSearch(picked, { text: 1, question: 2 });
  const homes = misstatements.map(({ old, today }) => {
    const near = picked.filter(({ text }) => text.includes(old) || text.includes(today));
    // A misstatement counts only where a question rejects it.
    return near.length > 0 ? near : [search(`${old} ${today}`)[0]?.item ?? picked[0]];
  });
  const taken = new Set([...config.questions, ...config.builds].map(({ id }) => id));
  return picked
    .map((candidate): QuestionDraft => {
      const { question, phrases, file, line } = candidate;
      const words = makeQuestionId(question)
        .split("-")
        .filter((word) => !/^(?:an?|the|my)$/.test(word));
      const rejects = misstatements
        .filter((_, at) => homes[at]?.includes(candidate))
        .map(({ id }) => id);
      return {
        id: claimId(words.slice(0, 6).join("-"), taken),
        question,
        phrases,
        file,
        line,
        rejects,
      };
    })
    .sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
}
