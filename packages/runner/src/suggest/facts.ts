import { stemWord } from "@pickled/scoring/internal";
import { listInlineCode, type Passage } from "./passages.ts";
import type { Asked } from "./questions.ts";
import { NAME, type Vocabulary } from "./vocabulary.ts";

/** Names that any program has, which say nothing of a product. */
const COMMON = new Set(
  `true false null undefined none async await return const function class import export default from
  string number boolean object array promise error console log print require type interface new self
  this npm npx pnpm yarn pip install node name value data foo bar example http https json get set
  main index src package tsconfig stringify tostring`.split(/\s+/),
);
const DECLARED =
  /\b(?:const|let|var|function|class|def|fn|func|type|interface|struct|enum)\s+([\w$]+)|^\s*(?:import )?([\w$]+)\s*(?::?=[^=]|from ['"]\.)/gm;
const COMMENT_OR_STRING = /(?<![:\w])\/\/.*|(?<!\S)#\s.*|\/\*[\s\S]*?\*\/|"[^"\n]*"|'[^'\n]*'/g;

const MAX_EQUALS = 3;

const isCommon = (name: string): boolean =>
  COMMON.has(name.toLowerCase()) ||
  /^_|_$|^[A-Z][a-z]+Error$/.test(name) ||
  (/^[A-Z]/.test(name) && name in globalThis);

const splitTerms = (text: string): string[] =>
  (text.replace(/([a-z])([A-Z])/g, "$1 $2").match(/[A-Za-z]{3,}/g) ?? []).map(stemWord);

/** A plain word is code only as a call, a named argument or a key. Elsewhere it may be chance. */
function toPhrase(name: string, code: string): string | undefined {
  if (/[a-z][A-Z]|[A-Z]{2}[a-z]|\w_\w|^--\w{3}/.test(name)) return name;
  const alone = `(?<![\\w$])${name.replaceAll("$", "\\$$")}`;
  const used = new RegExp(`\\.?${alone}\\(|(?<=[(,]\\s*)${alone}=(?![=>])`).exec(code);
  return (
    used?.[0] ??
    (code.includes(`${name}:`) && code.includes(`\`${name}\``) ? `${name}:` : undefined)
  );
}

/** The name in a passage's code that a right answer could least do without, and its equals. */
export function findFactPhrases(
  passage: Passage,
  asked: Asked,
  vocabulary: Vocabulary,
): { phrases: string[]; weight: number } | undefined {
  const sentences = passage.sentences.filter(({ line }) => line >= asked.line).slice(0, 3);
  const [block] = passage.blocks.filter(
    ({ firstLine, status }) => firstLine > asked.line && status === "current",
  );
  // A sentence speaks of the block that follows it, not of one further down.
  const isNear = block && (!asked.lead || block.firstLine <= (sentences[2]?.line ?? Infinity) + 4);
  const source = isNear ? block.text : "";
  const code = source.replace(COMMENT_OR_STRING, " ");
  const quote = (texts: string[]): string => texts.flatMap(listInlineCode).join(" ");
  const quoted = quote([passage.trail.at(-1) ?? "", ...sentences.map(({ text }) => text)]);
  const [inLead, inProse, inCode, imported] = [
    quote([asked.lead ?? sentences[0]?.text ?? ""]),
    quoted,
    code,
    vocabulary.listOwnImports(source).join(" "),
  ].map((text) => new Set(text.match(NAME)));
  const declared = new Set(
    [
      ...passage.blocks
        .map(({ text }) => text)
        .join("\n")
        .matchAll(DECLARED),
    ].map(([, one, other]) => one ?? other),
  );
  // What is called on an imported name, as in `z.email()`, is that package's.
  const members = new Set(
    [...code.matchAll(/([\w$]+)\.([\w$]+)\(/g)].flatMap(([, owner = "", name]) =>
      vocabulary.isImported(owner) ? [name] : [],
    ),
  );
  // A question about the example's own names is no user's.
  if (listInlineCode(asked.question).some((name) => declared.has(name))) return undefined;
  const terms = new Set(splitTerms(asked.question));

  const weigh = (name: string): number => {
    const spread = vocabulary.countPassagesWith(name);
    const isEverywhere = spread > Math.max(6, vocabulary.size * 0.05);
    const isFileName = new RegExp(`${name.replaceAll("$", "")}\\.[a-z]{2,4}\\b(?!\\()`).test(
      quoted,
    );
    const echoes = splitTerms(name).filter((term) => terms.has(term)).length;
    if (
      (isEverywhere && !echoes && !(asked.lead && inLead?.has(name))) ||
      isFileName ||
      declared.has(name) ||
      isCommon(name) ||
      vocabulary.isForeign(name)
    )
      return 0;
    if (!vocabulary.isDocumented(name) && !imported?.has(name) && !members.has(name)) return 0;
    const signs = [
      inLead?.has(name),
      inProse?.has(name),
      inCode?.has(name),
      imported?.has(name) || members.has(name),
    ];
    return signs.filter(Boolean).length + Math.min(echoes, 2);
  };
  // Where the sentence itself says what to use, no other name will do.
  const named = asked.lead
    ? [...(inLead ?? [])].filter((name) => !asked.question.includes(name))
    : [];
  const names = named.length > 0 ? named : [...new Set([...(inProse ?? []), ...(inCode ?? [])])];
  const weighed = names.flatMap((name) => {
    const [phrase, weight] = [toPhrase(name, `${code} ${quoted} ${asked.lead}`), weigh(name)];
    return phrase && weight >= 2 ? [{ phrase, weight }] : [];
  });
  const weight = Math.max(...weighed.map((one) => one.weight));
  const best = weighed.filter((one) => one.weight === weight);
  // Between names of the code with as little to show, any choice would be a guess.
  const isGuess = best.length > (named.length === 0 && weight === 2 ? 1 : MAX_EQUALS);
  if (isGuess || best.length === 0) return undefined;
  return { phrases: best.map(({ phrase }) => phrase), weight };
}

/** The import path that a page's first examples use, where it is named after the page. */
export function findImportPath({ trail: [title = ""], blocks }: Passage): string | undefined {
  const terms = new Set(splitTerms(title).slice(0, -1));
  const paths = blocks.flatMap(({ text }) => [
    ...text.matchAll(/\bfrom ["']([\w@-]+\/[\w/-]+)["']/g),
  ]);
  return paths
    .map(([, path = ""]) => path)
    .find((path) => splitTerms(path.replace(/.*\//, "")).some((term) => terms.has(term)));
}
