import type { Config } from "@pickled/config";
import { makeQuestionId } from "@pickled/config/internal/starter";
import { type Statement, scoreAnswer } from "@pickled/scoring";
import { createSearch } from "@pickled/scoring/internal";
import { findFactPhrase } from "./facts.ts";
import type { Passage } from "./passages.ts";
import { listQuestions } from "./questions.ts";
import type { Replacement } from "./replacements.ts";
import { Vocabulary } from "./vocabulary.ts";

/** A question that the docs answer, and the code that its answer needs. */
export interface QuestionDraft {
  id: string;
  question: string;
  phrase: string;
  file: string;
  line: number;
  /** The ids of drafted misstatements. */
  rejects: string[];
}

/** A misstatement, and the fact that replaces it. */
export interface MisstatementDraft extends Replacement {
  id: string;
  factId: string;
}

const FOR_CONTRIBUTORS = /contribut|(?:^|\/)(?:AGENTS|CLAUDE|development|releasing)\b/;

const says = (answer: string, fact: Statement, { matcher }: Config): boolean =>
  scoreAnswer({ answer, facts: { fact }, matcher }).verdict === "YES";

const toStatement = (phrase: string): Statement => ({ match: { allOf: [phrase] } });

/** The phrase as an answer would give it. */
const show = (phrase: string): string =>
  `Use \`${phrase.replace(/^\./, "x.").replace(/\($/, "()")}\`.`;

const readText = ({ sentences, blocks }: Passage): string =>
  [...sentences, ...blocks].map(({ text }) => text).join("\n");

function claimId(wanted: string, taken: Set<string>): string {
  let id = wanted;
  for (let copy = 2; taken.has(id); copy++) id = `${wanted}-${copy}`;
  taken.add(id);
  return id;
}

export function draftMisstatements(config: Config, found: Replacement[]): MisstatementDraft[] {
  const taken = new Set(Object.keys({ ...config.facts, ...config.misstatements }));
  const known: Statement[] = Object.values(config.misstatements);
  const wanted: Statement[] = [...Object.values(config.facts)];
  return found.flatMap((one) => {
    const old = toStatement(one.old);
    const isReplacedToo = found.some((other) => other.old === one.today);
    const clashes =
      says(show(one.today), old, config) ||
      wanted.some((it) => says(show(one.old), it, config) && !says(show(one.today), it, config));
    if (isReplacedToo || clashes || known.some((it) => says(show(one.old), it, config))) return [];
    known.push(old);
    const id = claimId(`old-${makeQuestionId(one.old)}`, taken);
    return [{ ...one, id, factId: claimId(makeQuestionId(one.today), taken) }];
  });
}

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

interface DraftOptions {
  config: Config;
  passages: Passage[];
  misstatements: MisstatementDraft[];
  /** Whether a question of the suite already rests on a passage. */
  isCovered(passage: Passage): boolean;
  limit: number;
}

export function draftQuestions(options: DraftOptions): QuestionDraft[] {
  const { config, misstatements, limit } = options;
  const passages = options.passages.filter(
    ({ isCurrent, file }) => isCurrent && !FOR_CONTRIBUTORS.test(file),
  );
  const vocabulary = new Vocabulary(passages);
  const expected = config.questions.flatMap(({ expects }) =>
    expects.flatMap((id) => config.facts[id] ?? []),
  );
  const barred = [
    ...expected,
    ...Object.values(config.misstatements),
    ...misstatements.map(({ old }) => toStatement(old)),
  ];
  const seen = new Set(config.questions.map(({ question }) => makeQuestionId(question)));

  const candidates = passages.flatMap((passage) => {
    if (options.isCovered(passage)) return [];
    return listQuestions(passage, vocabulary).flatMap((asked) => {
      const { phrase, weight = 0 } = findFactPhrase(passage, asked, vocabulary) ?? {};
      const bare = phrase?.replace(/^[.-]+|[(:]$/g, "") ?? "";
      if (
        !phrase ||
        asked.question.includes(`\`${bare}`) ||
        says(asked.question, toStatement(phrase), config)
      )
        return [];
      const keys = [makeQuestionId(asked.question), bare];
      if (
        keys.some((key) => seen.has(key)) ||
        barred.some((one) => says(show(phrase), one, config))
      )
        return [];
      const text = readText(passage);
      if (!says(text, toStatement(phrase), config)) return [];
      for (const key of keys) seen.add(key);
      return [
        { question: asked.question, phrase, file: passage.file, line: asked.line, text, weight },
      ];
    });
  });

  const touches = (text: string, { old, today }: Replacement): boolean =>
    text.includes(old) || text.includes(today);
  const isStale = ({ text }: { text: string }): number =>
    Number(misstatements.some((one) => touches(text, one)));
  const byPage = takeInTurns(
    candidates.toSorted((a, b) => isStale(b) - isStale(a) || b.weight - a.weight),
    ({ file }) => file,
  );
  const pages = new Set(candidates.map(({ file }) => file)).size;
  const spread = takeInTurns(byPage.slice(0, pages), ({ file }) => file.replace(/[^/]*$/, ""));
  const picked = [...spread, ...byPage.slice(pages)].slice(0, limit);

  const search = createSearch(picked, { text: 1, question: 2 });
  const homes = misstatements.map((one) => {
    const near = picked.filter(({ text }) => touches(text, one));
    // A misstatement counts only where a question rejects it.
    return near.length > 0 ? near : [search(`${one.old} ${one.today}`)[0]?.item ?? picked[0]];
  });
  const taken = new Set([...config.questions, ...config.builds].map(({ id }) => id));
  return picked
    .map((candidate): QuestionDraft => {
      const { question, phrase, file, line } = candidate;
      const words = makeQuestionId(question)
        .split("-")
        .filter((word) => !/^(?:an?|the|my)$/.test(word));
      const rejects = misstatements
        .filter((_, at) => homes[at]?.includes(candidate))
        .map(({ id }) => id);
      return {
        id: claimId(words.slice(0, 6).join("-"), taken),
        question,
        phrase,
        file,
        line,
        rejects,
      };
    })
    .sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
}
