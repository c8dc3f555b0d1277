import { scoreAnswer } from "@pickled/scoring";
import type { Manifest } from "./manifest.ts";

/** How to install the product, which every user asks and any docs can be held to. */
export interface FirstQuestion {
  question: string;
  /** Any one of them answers it. */
  phrases: string[];
}

const INSTALLER =
  "(?:npm (?:install|i|create)|(?:pnpm|yarn|bun|deno|uv|poetry|cargo) add|(?:pip3?|pipx|cargo|go|brew|gem) install|go get|npx|composer require)";
const INSTALL_LINE = new RegExp(
  `\\b${INSTALLER}(?: -{1,2}[\\w-]+){0,3} [\\w@][\\w@/.-]{0,200}\\w`,
  "g",
);

const holds = (answer: string, phrase: string): boolean =>
  scoreAnswer({ answer, facts: { fact: { match: { anyOf: [phrase] } } } }).verdict === "YES";

/** A right answer need not repeat the flags, or a version such as `@latest`. */
const toPlainCommand = (command: string): string => command.replace(/ -\S+|(?<=\w)@[\w.-]+$/g, "");

/** Where there are docs, only a command that they give will do. With none, the usual ones do. */
export function findFirstQuestion(
  { name, installs }: Manifest,
  docs: string[],
): FirstQuestion | undefined {
  const question = `How do I install ${name}?`;
  const isOwn = (command: string): boolean =>
    `/${toPlainCommand(command)
      .replace(/.* /, "")
      .replace(/\/v\d+$/, "")}`
      .toLowerCase()
      .endsWith(`/${name.toLowerCase()}`);
  const stated = docs.flatMap((text) =>
    [...new Set(text.match(INSTALL_LINE))]
      .filter(isOwn)
      .slice(0, 8)
      .filter((one) => holds(text, one)),
  );
  const commands = [...new Set(stated)].slice(0, 6);
  const phrases =
    docs.length > 0 ? [...new Set([...commands, ...commands.map(toPlainCommand)])] : installs;
  return phrases.length > 0 ? { question, phrases } : undefined;
}
