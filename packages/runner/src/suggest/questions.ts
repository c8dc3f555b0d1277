import { stemWord } from "@pickled/scoring/internal";
import type { Passage } from "./passages.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** A question that a passage answers, and the line from which it does. */
export interface Asked {
  question: string;
  line: number;
  /** The sentence that it was made from, if not a heading. */
  lead?: string;
}

const listWords = (text: string): string[] => text.trim().split(/\s+/);

const VERBS = listWords(`accept add adjust allow apply attach authenticate avoid bind cancel catch
  change choose combine compose compress configure connect convert create customize customise debug
  declare decode define delete deploy detect disable display embed enable encode enforce exclude
  execute expose extend extract fetch find generate get handle hide ignore implement include infer
  initialize inject insert inspect install integrate invoke keep load make manage measure merge
  migrate mock modify mount nest obtain omit override parse pass persist pick prevent print protect
  provide publish read receive redirect refresh register reject remove rename render replace require
  reset resolve restrict retrieve retry return reuse run save send serialize serve set share show
  skip specify split start stop strip subscribe throw transform turn update upgrade upload use
  validate verify wrap write`);

/** In a heading these are nouns as often, as in "Build output", unless an article follows. */
const NOUN_VERBS = listWords(`access build bundle cache call check clear close compare copy count
  download emit export filter format group import limit link list log map mark match open paginate
  query record request route schedule search sign sort store stream test track trigger type watch`);

const BY_STEM = new Map([...NOUN_VERBS, ...VERBS].map((verb) => [stemWord(verb), verb]));
const ARTICLE = /^(?:an?|the|your|all|multiple)$/i;

const LEADS = [
  /^(?:In order t|T)o (.+?)(?:, (?!(?:ex|in)\w+ing )|:$)/,
  /^If you (?:want|need|wish|would like|'d like) to (.+?), /,
  /^You can (?:also )?(?!use )(.+?),? (?:with|using|by|via|through) (?:\w+ ){0,3}`/,
  /^(?:You can (?:also )?u|U)se (?:the )?`[^`]+`(?: \w+)? to (.+?)[.:]?$/,
  /^(?:The |This )?(?:`[^`]+` ?)?(?:\w+ )?(?:allows you to|lets you|can be used to) (.+?)[.:]?$/,
];

/** Such words lean on the text around them, which the asker has not read. */
const NEEDS_CONTEXT =
  /\b(?:this|these|those|it|its|them|they|their|so|such|same|above|below|following|instead|also|other|here|one|ones|both|we|our|us|again|original|old|further|more|examples?|started|step|etc|however|simply|just)\b|\bthat$|` to |[()<>|:;,"*]|^do\b/i;
const NO_TASK =
  /^(?:[^a-z]|(?:an?|the|be|not|learn|understand|illustrate|demonstrate|summari[sz]e|begin|recap|achieve|fix|solve|help|try|read about|work)\b)/;
const FEATURE = /^(?:middleware|helper|plugin|plug-in|adapter|extension|hook|client|api|cli)$/i;
const NO_TOPIC =
  /^(?:api|faq|cli|readme|guide|reference|docs?|quick.?start|install\w*|tutorial|overview|usage)$/i;

function findVerb(word: string): string | undefined {
  const verb = BY_STEM.get(stemWord(word));
  return verb && (word.toLowerCase() === verb || /ing$/i.test(word)) ? verb : undefined;
}

function readHeading(heading: string, vocabulary: Vocabulary): string | undefined {
  const [first = "", ...rest] = listWords(heading.replace(/^(?:step )?\d+[.:)]? |^how to /gi, ""));
  const verb = findVerb(first);
  const isSure = /ing$/i.test(first) || ARTICLE.test(rest[0] ?? "") || /^how to /i.test(heading);
  if (!verb || (!isSure && (NOUN_VERBS.includes(verb) || rest.length < 2))) return undefined;
  if (/^(?:and|or|vs\.?|&|with|in|on|for|of|to|from|by)$/i.test(rest[0] ?? "")) return undefined;
  if (rest.length === 0 || FEATURE.test(rest.join(" "))) return undefined;
  const words = rest.map((word) =>
    word.includes("`") || vocabulary.isProperName(word) ? word : word.toLowerCase(),
  );
  return [verb, ...words].join(" ");
}

/** "with Bun", or "with the cookie helper", where a page's title names what it is about. */
function addTopic(task: string, [title = ""]: string[], vocabulary: Vocabulary): string {
  const words = listWords(title);
  const names = words.filter((word) => !FEATURE.test(word));
  const isSaid = names.some((word) => task.toLowerCase().includes(stemWord(word).slice(0, 6)));
  if (words.length > 3 || names.length === 0 || isSaid) return task;
  if (/[^\w .-]/.test(title) || names.every((word) => NO_TOPIC.test(word))) return task;
  const joiner = /\b(?:with|using)\b/.test(task) ? "in" : "with";
  if (FEATURE.test(words.at(-1) ?? "")) {
    return `${task} ${joiner} the ${title.replace(/ [A-Z][a-z-]+$/, (word) => word.toLowerCase())}`;
  }
  return words.every((word) => vocabulary.isProperName(word)) ? `${task} ${joiner} ${title}` : task;
}

function toQuestion(task: string, { trail }: Passage, vocabulary: Vocabulary): string | undefined {
  const words = listWords(task);
  if (words.length < 2 || words.length > 12 || NEEDS_CONTEXT.test(task)) return undefined;
  const full = addTopic(task, trail, vocabulary);
  // "Get values" could be asked of anything.
  const isVague =
    !/^(?:validate|parse|mock|debug|cancel|compress|retry|serialize) /.test(task) &&
    listWords(full).filter((word) => !ARTICLE.test(word)).length < 3;
  if (isVague && !vocabulary.isProperName(words.at(-1) ?? "")) return undefined;
  const own = full.replace(/\byour\b/gi, "my").replace(/\byourself\b/gi, "myself");
  return /\byou\b/i.test(own) ? undefined : `How do I ${own.replace(/[.?]$/, "")}?`;
}

/**
 * The questions that a passage's heading and its how-to sentences stand for, the likeliest first.
 */
export function listQuestions(passage: Passage, vocabulary: Vocabulary): Asked[] {
  const heading = passage.trail.at(-1)?.replace(/^Q[.:] /, "") ?? "";
  const isQuestion = /^(?:how|what|where|which|can|why|is|does|do|should)(?: \S+){3,}\?$/i.test(
    heading,
  );
  if (isQuestion && !/\b(?:it|this|that|we)\b/i.test(heading)) {
    return [{ question: heading.replace(/^How to /, "How do I "), line: passage.line }];
  }
  const tasks = [
    { task: readHeading(heading, vocabulary), line: passage.line, lead: undefined },
    ...passage.sentences.map(({ text, line }) => {
      const task = LEADS.map((lead) =>
        lead.exec(text.replace(/ \([^`)]*\)/g, ""))?.[1]?.replace(",", ""),
      ).find(Boolean);
      return { task: NO_TASK.test(task ?? "") ? undefined : task, line, lead: text };
    }),
  ];
  return tasks.flatMap(({ task, ...place }) => {
    const question = task && toQuestion(task, passage, vocabulary);
    return question ? [{ question, ...place }] : [];
  });
}

/** "How do I use bindings with Bun?", for a section whose heading only names its subject. */
export function askAboutHeading(passage: Passage, vocabulary: Vocabulary): string | undefined {
  const [asked] = listQuestions(passage, vocabulary);
  const words = listWords(passage.trail.at(-1) ?? "");
  if (asked || words.length > 3 || /^\d|usage|hello|import|option/i.test(words[0] ?? "")) {
    return asked?.question;
  }
  const subject = words.map((word) => (vocabulary.isProperName(word) ? word : word.toLowerCase()));
  const verb = words.length > 1 ? findVerb(words[0] ?? "") : undefined;
  return toQuestion([verb ?? "use", ...subject.slice(verb ? 1 : 0)].join(" "), passage, vocabulary);
}

/** "How do I use the CORS middleware?", for a page that is named after a feature. */
export function askAboutPage({ trail: [title = ""] }: Passage): string | undefined {
  const words = listWords(title);
  const isFeature = words.length > 1 && words.length <= 4 && FEATURE.test(words.at(-1) ?? "");
  const name = title.replace(/ [A-Z][a-z-]+$/, (word) => word.toLowerCase());
  return isFeature && !/[^\w .-]/.test(title) ? `How do I use the ${name}?` : undefined;
}
