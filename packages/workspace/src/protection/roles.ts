import { basename, dirname, join } from "node:path";
import { asRecord } from "@pickled/system/internal";
import * as names from "./names.ts";
import type { Reach, Source } from "./reach.ts";
import type { StartingFiles } from "./starting-files.ts";

/** A `front` prints what other files give, and is the work for as long as it uses them. */
export type Role = "work" | "front" | "judge" | "unclear";

const ASSERTS = /\bassert|\bexpect\(|\bPASS|\bFAIL/;
const SHELL_CHECK = /(^|[\s;&|(!])(test|\[\[?|grep|diff|cmp|jq) /;
const MAY_FAIL = /\b(exit(Code)?|Exit|throw|raise|panic|die|abort|return .*[!=]=)/;
const HOLDS_LOGIC = /^#!|=>|\b(def|function|class|sub) |\) *\{/;
const TAKES_INPUT = /argv|ARGV|[aA]rgs\b|stdin|argparse|click|commander|yargs|\$\{?[1@*]|\bread -r/;
const WRITES = /(write|append)File|write_text|open\(.*["'][wa]|\b(echo|printf|cat) .*> *[^&/ ]/;
const ONLY_READS =
  /^[\s!@]*(if !? ?|npx )?(grep|test -|\[ -|wc|\w+ (--check|-n) |\w*lint|shellcheck)/;
const SENDS_OUTPUT = /\| *(grep|diff|cmp|wc|jq|sort)|> *(?!\/dev|&)\S|& *$/;
const READS_OUTPUT = /stdout|output|Sync\(.*\)\.|encoding/;
const WANTS_VERDICT = /grep.*\b(ok|pass(ed)?|success|fail(ed)?)\b/i;
const HOLDS_TO_CONSTANT = /^[^|]*(grep|test|\[|jq) (?!.*\$[\w{])/;
const DEFINITION = /(?<=\b(?:def |function |class |exports\.)|^(?:export )?const )\w+/gm;
/** The name of a function whose result for constants is compared with a constant. */
const KNOWN_ANSWER =
  /\w+(?=\([-\d"'[{][^()]*\)\s*(,|[!=]==?|\)\.to[\w.]+\()\s*([-\d"'[{]|[tT]rue|[fF]alse))/g;

const asserts = ({ text, isShell }: Source): boolean =>
  (isShell ? SHELL_CHECK : ASSERTS).test(text);
const mayFail = (source: Source): boolean => asserts(source) || MAY_FAIL.test(source.text);

/** Tells the work from its judges by the way that the verifier uses each file. */
export function assignRoles(
  files: StartingFiles,
  reach: Reach,
  reference: Map<string, unknown>,
  isFixed: (path: string) => boolean,
): Map<string, Role> {
  const isCode = (path: string): boolean => files.isProgramText(path);
  const reached = new Set(reach.sources.values());
  const sources = new Map(
    files.own.filter(isCode).map((path) => [path, reach.sources.get(path) ?? reach.read(path)]),
  );
  const users = new Map(files.own.map((path): [string, Source[]] => [path, []]));
  for (const source of new Set([...reached, ...sources.values()]))
    for (const path of source.uses.keys()) users.get(path)?.push(source);
  const tested = new Set(files.own.filter(names.isTest).map(names.readSubject));
  const entries = files.manifests.flatMap(([path, { bin, main }]) =>
    [main, bin, ...Object.values(asRecord(bin))].map((each) => join(path, "..", String(each))),
  );
  const checksOthers = (path: string): boolean => {
    const source = sources.get(path);
    return source !== undefined && asserts(source) && [...source.uses.keys()].some(isCode);
  };
  const listDefined = (path: string): string[] => files.text(path)?.match(DEFINITION) ?? [];
  /** The shell commands that name a file. A caller in another language gives an empty one. */
  const listSteps = (path: string, callers: Source[]): Source[] =>
    callers.flatMap(({ text, isShell }) => {
      const steps = text
        .split(/\n|;|&&|\|\|/)
        .filter((step) => step.includes(basename(path)) || !text.includes(basename(path)));
      return isShell
        ? steps.map((step) => reach.read("", step)).filter(({ uses }) => uses.has(path))
        : reach.read("", "");
    });
  /** What else a caller may be testing. */
  const listRivals = (path: string, { uses }: Source): string[] =>
    [...uses.keys()]
      .filter((each) => each !== path && !sources.get(path)?.uses.has(each) && !isFixed(each))
      .filter(
        (each) => !names.isNamedAsHelper(each) && !names.isManifest(each) && !/schema\./.test(each),
      )
      .filter((each) => !isCode(each) || uses.get(each) === "import" || find(each) !== "judge");

  function sortProgram(self: Source, callers: Source[]): Role {
    const { path, text, uses } = self;
    const steps = listSteps(path, callers).map((step) => step.text);
    if (steps.length > 0 && steps.every((step) => ONLY_READS.test(step))) return "work";
    const isCompiled = names.COMPILED.test(path);
    const usesCode = isCompiled || [...uses.keys()].some(isCode);
    const isAsked = TAKES_INPUT.test(text.replace(/(int|void) main\s*\(.*?\)|\(void\) ?argv/g, ""));
    const isTested = callers.some(
      (each) => !each.isShell && (isAsked ? mayFail(each) : READS_OUTPUT.test(each.text)),
    );
    const isCaptured = (step: string): boolean =>
      /\$\((\([^)]*\)|[^)])*|`[^`]*/.exec(step)?.[0].includes(basename(path)) === true;
    const isExamined =
      isTested ||
      (isCompiled && (isAsked || (!mayFail(self) && /print|puts|cout/i.test(text)))) ||
      (WRITES.test(text) && (isAsked || !asserts(self))) ||
      steps.some((step) => SENDS_OUTPUT.test(step) || isCaptured(step));
    if (names.isNamedAsJudge(path) && !(isAsked && isTested)) return "judge";
    const judges = asserts(self) || steps.some((step) => WANTS_VERDICT.test(step));
    // The product answers what it is asked, where a judge has its questions built in.
    if (isAsked && isExamined) return usesCode && judges && !isTested ? "unclear" : "work";
    const isInSource = files.isInSource(path);
    // What a compiler makes is run under another name.
    if (isCompiled && callers.some((each) => SENDS_OUTPUT.test(each.text)))
      return judges ? "unclear" : "work";
    if (judges && (usesCode || (uses.size > 0 && !isAsked && !isInSource))) return "judge";
    const startsChecks = [...uses.keys()].some(checksOthers);
    if (names.isEntryPoint(path) || isInSource) {
      const isGate =
        startsChecks ||
        (usesCode &&
          (names.isEntryPoint(path) ? /exit\(.*[?=]/.test(text) : isCompiled || mayFail(self)));
      if (isExamined) return usesCode && !isCompiled ? "front" : "work";
      if (!(isGate || (uses.size > 0 && names.JUDGE_NAME.test(path)))) return "work";
      return reference.size === 0 && (isAsked || names.isEntryPoint(path)) ? "unclear" : "judge";
    }
    if (reference.size > 0 || names.isInToolFolder(path)) return "judge";
    if (isExamined) return uses.size > 0 ? "front" : "work";
    return mayFail(self) && !(isAsked && callers.some((each) => each.path)) ? "judge" : "unclear";
  }

  function sortModule(self: Source, callers: Source[]): Role {
    const { path, text } = self;
    const isHelper = names.isNamedAsHelper(path) || names.isInToolFolder(path);
    const isInSource =
      files.isInSource(path) && !(path.startsWith("lib/") && files.tree.has("src"));
    const mayJudge = checksOthers(path) || (!isInSource && (isHelper || mayFail(self)));
    // Something must give the verdict.
    const isLoaded = callers.some(({ uses }) => uses.get(path) === "import");
    if (mayJudge && isLoaded && !callers.some((each) => mayFail(each) || names.isTest(each.path)))
      return "judge";
    if (tested.has(basename(names.toModule(path))) || names.isEntryPoint(path)) return "work";
    if (!isHelper && isInSource) return "work";
    const isRival = (each: string): boolean =>
      isHelper ||
      (isCode(each) && (HOLDS_LOGIC.test(files.text(each) ?? "") || !HOLDS_LOGIC.test(text)));
    const own = listDefined(path);
    const isSubject = (caller: Source): boolean => {
      const rivals = listRivals(path, caller).filter(isRival);
      const theirs = rivals.flatMap(listDefined).filter((name) => !own.includes(name));
      const tests = caller.text.split(/\bdef test|\b(?:test|it)\(/).slice(1);
      const usesOnlyThis = (test: string): boolean =>
        test.split(/\W+/).some((word) => own.includes(word)) &&
        !test.split(/\W+/).some((word) => theirs.includes(word));
      return (
        rivals.length === 0 ||
        (!isHelper && tests.concat(caller.text.match(KNOWN_ANSWER) ?? []).some(usesOnlyThis))
      );
    };
    if (callers.some((each) => !/\.config\.|rc\./.test(each.path) && isSubject(each)))
      return "work";
    return reference.size > 0 || asserts(self) || (isHelper && !isInSource) ? "judge" : "unclear";
  }

  function sortData(path: string, callers: Source[]): Role {
    const steps = listSteps(path, callers);
    const isAlone = (caller: Source): boolean => {
      const isAlike = (each: string): boolean =>
        !isCode(each) &&
        (/\.(html|css)$/.test(path) ||
          (dirname(each) === dirname(path) && caller.uses.get(each) === "pattern"));
      const rivals = listRivals(path, caller);
      return rivals.every(isAlike) && (reference.size === 0 || rivals.length > 0);
    };
    if (callers.every(isAlone)) return "work";
    if (names.isNamedAsHelper(path)) return "judge";
    if (steps.every(({ text, uses }) => HOLDS_TO_CONSTANT.test(text) && uses.size === 1))
      return "work";
    // A shell that does more than search a page may be running its examples.
    const holdsExamples =
      path.endsWith(".md") &&
      callers.some((each) => each.isShell && listRivals(path, each).some(isCode));
    if (names.SETTINGS_OR_DOCS.test(path) && !holdsExamples)
      return reference.size > 0 ? "unclear" : "work";
    const isCompared = steps.some(({ text }) => /(diff|cmp) (.* )?-( |$)/.test(text));
    return reference.size > 0 || isCompared ? "judge" : "unclear";
  }

  function sort(path: string): Role {
    if (reference.has(path) || /(^|\/)(src|bin)\/cli\./.test(path)) return "work";
    if (isFixed(path)) return "judge";
    if (
      names.isManifest(path) ||
      (entries.includes(path) && !names.isInToolFolder(path) && !names.isNamedAsJudge(path))
    )
      return "work";
    const [self, all = []] = [sources.get(path), users.get(path)];
    const callers = all.filter((user) => reached.has(user));
    const isImported = all.some(({ uses }) => uses.get(path) === "import");
    const isProgram =
      self && (names.COMPILED.test(path) ? /\bmain\s*\(/i.test(self.text) : !isImported);
    // A script that nothing runs, such as one that writes the expected values, vouches for no file.
    const isProduct = (user: Source): boolean =>
      (reached.has(user) ||
        files.isInSource(user.path) ||
        names.isEntryPoint(user.path) ||
        names.COMPILED.test(user.path)) &&
      user.path !== "" &&
      !names.isMakefile(user.path) &&
      /work|front/.test(find(user.path));
    if (!isProgram && (names.COMPILED.test(path) || all.some(isProduct))) return "work";
    if (callers.length === 0) {
      if (!self && names.isNamedAsHelper(path)) return reference.size > 0 ? "judge" : "unclear";
      if (!isProgram || files.isInSource(path) || /\bexports?\b/.test(self.text)) return "work";
      return names.isNamedAsJudge(path) || (reach.words.has("xargs") && mayFail(self))
        ? "judge"
        : "work";
    }
    if (isProgram) return sortProgram(self, callers);
    return self ? sortModule(self, callers) : sortData(path, callers);
  }

  const roles = new Map<string, Role>();
  function find(path: string): Role {
    // Modules that load each other vouch for each other.
    if (!roles.has(path)) roles.set(path, "work").set(path, sort(path));
    return roles.get(path) as Role;
  }
  files.own.forEach(find);
  return roles;
}
