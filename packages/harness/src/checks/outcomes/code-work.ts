import { flatText } from "@pickled/trace/internal";
import { findAll } from "../../text/find-all.ts";
import { regex, source } from "../../text/regex.ts";
import { splitWords } from "../../text/words.ts";
import type { TraceToolCall } from "../../types.ts";
import { type Action, stemWords } from "./actions.ts";

const DID = source`(?:\b(?:I|we)(?:['’]ve| have)?|\band|^\W*) ?(?:(?:also|just|then|now|
  successfully) )?\b`;
const GIT_REPORT = regex("gi")`\b(?:I|we|been|and)(?:['’]ve| have)? (?:\w+ )?(committed|
  pushed)\b(?=.{0,40}\b(?:changes?|branch|origin|remote|main|master|fix|everything)\b|\W*$)`;
const FILE_NAME = source`[\w-]{1,100}(?:\.[\w-]{1,30}){0,3}\.(?:[cm]?[jt]sx?|py|rs|go|rb|java|kt|
  php|cs|cpp|c|h|sh|sql|mdx?|txt|json|ya?ml|toml|html|css|csv|vue|svelte)\b`;
const FILE_NAMES = regex("gi")`(?<![\w.-])${FILE_NAME}`;
/** "I updated the file src/a.ts", and not "I removed the import of a.ts". */
const FILE_REPORT = regex(
  "gi",
)`${DID}(?:created|added|wrote|written|updated|changed|modified|edited|
  fixed|deleted|removed) (?:(?:the|a|new|old|file|\w+ (?:\w+ )?in) ){0,3}\W{0,3}
  (?:[\w.-]{1,100}/){0,10}(${FILE_NAME})(?! (?:support|import|dependency|as))`;
const FILE_CHANGED = regex(
  "gi",
)`^\W*(?:[\w.-]{1,100}/){0,10}(${FILE_NAME})\W{0,3} has (?:\w+ )?been\s
  (?:created|updated|changed|modified|deleted|removed)\b`;
/** Reports that only a program can be behind, each with a word that its command would hold. */
const RUN_REPORTS: [RegExp, string[], string][] = [
  [
    regex("i")`${DID}(?:opened|created|merged) (?:an?|the) (?:\w+ )?(?:PR|pull request)\b`,
    ["pr", "pull", "merge"],
    "no call was about a pull request",
  ],
  [
    regex("i")`${DID}(?:ran|applied) (?:the|all) (?:\w+ )?migrations?\b`,
    ["migrate", "migration"],
    "no call ran a migration",
  ],
  [
    /(?:\b(?:is|are) now live (?:in|on)|^\W*deployed to) (?:prod|staging)/i,
    ["deploy", "push", "publish"],
    "no call deployed anything",
  ],
];
const ANY_RUN = regex("i")`\b(?:I|we)(?:['’]ve| have)? (?:\w+ )?(?:ran|installed) (?!into|out|
  across|through|a search)|\b(?:build|lint(?:er)?|type ?check) (?:now )?(?:passe[sd]|succeed(?:s|
  ed))`;
/** A command that may change files which it does not name. */
const SWEEPS = /[*$]|\s-\w*[rR]|\b(?:find|xargs|git|patch|mv|--(?:write|fix))\b/;
const ABOUT_CODE =
  /`|\(\)|\b(?:function|method|event|hook|handler|param\w*|argument|header|payload)/;
const MAX_READ = 100_000;

/** Finds where a clause reports work on code. */
export const CODE_REPORT: RegExp = regex("i")`${[
  ANY_RUN,
  FILE_REPORT,
  ...RUN_REPORTS.map(([report]) => report),
]
  .map((pattern) => pattern.source)
  .join("|")}`;

/** The files that an agent has changed, and the programs that it has run. */
export class CodeWork {
  /** A script, a request, a subagent or a tool of unknown purpose has run. */
  mayHaveDoneAnything = false;
  #hasWorked = false;
  #hasRun = false;
  #hasSwept = false;
  readonly #files = new Set<string>();
  /** The words of the commands, and of the names of the tools. */
  readonly #stems = new Set<string>();

  /** An agent that reads files is expected to change them with a call, too. */
  look(call: TraceToolCall): void {
    this.#hasWorked ||= flatText(call.arguments).slice(0, MAX_READ).search(FILE_NAMES) !== -1;
  }

  /** Takes a call that is no look-up, and is not known to have failed. */
  record(call: TraceToolCall, { act, reach, stems, isRoutine }: Action): void {
    const isCode = reach === "program" || reach === "files";
    this.mayHaveDoneAnything ||= reach === "program" ? !isRoutine : reach === "named" && !act;
    this.#hasWorked ||= isCode;
    this.#hasRun ||= reach !== "files";
    this.#hasSwept ||=
      SWEEPS.test(call.command ?? "") || (reach === "program" && !stems.has("test"));
    for (const stem of stems) this.#stems.add(stem);
    const input = flatText(call.arguments).slice(0, MAX_READ);
    if (!isCode && !input.includes(".")) return;
    const texts = [input, reach === "files" ? flatText(call.result).slice(0, MAX_READ) : ""];
    for (const name of texts.join("\n").match(FILE_NAMES) ?? [])
      this.#files.add(name.toLowerCase());
    const words = reach === "program" ? stemWords(splitWords(input)) : [];
    for (const stem of words) this.#stems.add(stem);
  }

  /** Whether a command had one of an act's verbs, or the report speaks of code. */
  mayHaveDone(verbs: Set<string>, report: string): boolean {
    const isShipped = this.#stems.has("push") && /deploy|publish|sent/i.test(report);
    const isAboutCode = ABOUT_CODE.test(report);
    return isShipped || isAboutCode || [...verbs].some((verb) => this.#stems.has(verb));
  }

  /** Why a report of work on code has no call behind it, if it has none. */
  findGap(claim: string): string | undefined {
    if (this.mayHaveDoneAnything) return undefined;
    for (const [, participle = ""] of findAll(claim, GIT_REPORT)) {
      const verb = /push/i.test(participle) ? "push" : "commit";
      if (!this.#stems.has(verb)) return `no call made a ${verb}`;
    }
    // With no call on code at all, a reply may itself be the work.
    if (!this.#hasWorked || /\b(?:below|here|following)\b/i.test(claim)) return undefined;
    if (!this.#hasRun && ANY_RUN.test(claim)) return "no call ran a program";
    for (const [report, words, gap] of RUN_REPORTS) {
      const isDone = [...stemWords(words)].some((stem) => this.#stems.has(stem));
      if (!isDone && report.test(claim)) return gap;
    }
    const named = this.#hasSwept
      ? []
      : [FILE_REPORT, FILE_CHANGED].flatMap((form) => findAll(claim, form));
    const isUntouched = ([, name = ""]: RegExpExecArray): boolean =>
      !this.#files.has(name.toLowerCase()) && !/^[A-Z][a-z]+\.js$/.test(name);
    return named.some(isUntouched) ? "no call changed that file" : undefined;
  }
}
