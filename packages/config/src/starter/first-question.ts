import { scoreAnswer } from "@pickled/scoring";
import type { Manifest } from "./manifest.ts";

/** A question with one fact, which holds where any of its phrases is found. */
export interface FirstQuestion {
  id: string;
  question: string;
  factId: string;
  statement: string;
  phrases: string[];
  passExample: string;
}

export const FAIL_EXAMPLE = "I do not know.";

const INSTALLER =
  "(?:npm (?:install|i)|(?:pnpm|yarn|bun|deno|uv|poetry|cargo) add|(?:pip3?|pipx|cargo|go|brew|gem) install|go get|npx|composer require)";
const INSTALL_LINE = new RegExp(
  `\\b${INSTALLER}(?: -{1,2}[\\w-]+){0,3} [\\w@][\\w@/.-]{0,200}\\w`,
  "g",
);

const FILLER =
  /^(about|their|there|these|those|which|while|where|would|should|could|without|through|because|before|project|simple)$/;

function holds(text: string, phrases: string[]): boolean {
  const facts = { fact: { match: { anyOf: phrases } } };
  return (
    scoreAnswer({ answer: text, facts, misstatements: {}, matcher: "claim" }).verdict === "YES"
  );
}

function aboutInstalling(name: string, phrases: string[]): FirstQuestion {
  const question = `How do I install ${name}?`;
  const statement = "Gives the install command.";
  return {
    id: "install",
    question,
    factId: "install_command",
    statement,
    phrases,
    passExample: `Run \`${phrases[0]}\`.`,
  };
}

/** The longest words of the first sentence of prose, which is where docs say what a product is. */
function tellingWords(docs: string, name: string): string[] {
  const paragraphs = docs.replace(/^#.*$/gm, "").split(/\n\s*\n/);
  const prose =
    paragraphs.find(
      (paragraph) => /^[>*_\s]*\p{L}/u.test(paragraph) && !/\n[=-]{3}/.test(paragraph),
    ) ?? "";
  const [firstSentence = ""] = prose.slice(0, 400).split(/(?<=[.!?])\s/);
  const words =
    firstSentence
      .replace(/\]\(\S*|https?:\S*/g, " ")
      .toLowerCase()
      .match(/\p{L}{4,}/gu) ?? [];
  return [...new Set(words)]
    .filter(
      (word) => !FILLER.test(word) && !name.toLowerCase().includes(word) && holds(prose, [word]),
    )
    .sort((left, right) => right.length - left.length)
    .slice(0, 3);
}

function fromDocs({ name }: Manifest, docs: string): FirstQuestion[] {
  const bareName = name.replace(/.*\//, "").toLowerCase();
  const commands = [...new Set(docs.match(INSTALL_LINE))].filter((line) =>
    line.toLowerCase().includes(bareName),
  );
  const stated = commands
    .slice(0, 20)
    .filter((command) => holds(docs, [command]))
    .slice(0, 4);
  // A right answer need not repeat the flags, or a version such as `@latest`.
  const plain = stated.map((command) => command.replace(/ -\S+|(?<=\w)@[\w.-]+$/g, ""));
  const words = tellingWords(docs, name);
  return [
    aboutInstalling(name, [...new Set([...stated, ...plain])]),
    {
      id: "purpose",
      question: `What is ${name}, and what does it do?`,
      factId: "purpose",
      statement: "Says what it is for, in the words of its docs.",
      phrases: words,
      passExample: `Its docs sum it up as: ${words.join(", ")}.`,
    },
  ];
}

const GETTING_STARTED: FirstQuestion = {
  id: "start",
  question: "How do I get started?",
  factId: "first_step",
  statement: "Says how to get it.",
  phrases: ["install", "clone", "download"],
  passExample: "Install it, then follow its guide.",
};

/** Whether `pickled test --strict` would have nothing to say about it. */
function isSound({ question, phrases, passExample }: FirstQuestion): boolean {
  return (
    phrases.length > 0 &&
    holds(passExample, phrases) &&
    !holds(FAIL_EXAMPLE, phrases) &&
    !holds(question, phrases)
  );
}

/** A question that the docs answer, where there is one. Otherwise, one to ask from memory alone. */
export function firstQuestion(
  manifest: Manifest,
  docs: string | undefined,
): FirstQuestion & { isInDocs: boolean } {
  const candidates = docs === undefined ? [] : [...fromDocs(manifest, docs), GETTING_STARTED];
  const answered = candidates.find(
    (candidate) => isSound(candidate) && holds(docs ?? "", candidate.phrases),
  );
  if (answered) return { ...answered, isInDocs: true };
  const guess = aboutInstalling(manifest.name, manifest.installs);
  return { ...(isSound(guess) ? guess : GETTING_STARTED), isInDocs: false };
}
