// What a text shows of its job. No syntax is read, so each is a sign and never a proof.

interface Program {
  text: string;
  isShell: boolean;
}

export const ASSERTS: RegExp = /\bassert|\bexpect\(|\b(PASS|FAIL)(ED)?\b/;
const SHELL_CHECK = /(^|[\s;&|(!])(test|\[\[?|grep|diff|cmp|jq) /;
const FAILS = /\b(exit(Code)?|Exit|throw|raise|panic|die|abort|return .*[!=]=)/;
const INPUT = /argv|ARGV|[aA]rgs\b|stdin|Sync\(0|argparse|click|commander|\$\{?[1@*]|\bread -r/;
const UNUSED_ARGUMENTS = /(int|void) main\s*\(.*?\)|\(void\) ?argv/g;
const CONSTANT = String.raw`\s*([-\d"'[{]|[tT]rue|[fF]alse)`;
const EQUALS_CONSTANT = new RegExp(String.raw`(==|[eE]qual\w*\(.*,|\.to\w+\()${CONSTANT}`);

export const WRITES: RegExp =
  /(write|append)File|write_text|open\(.*["'][wa]|\b(echo|printf|cat) .*> *[^&/ ]/;
export const HOLDS_LOGIC: RegExp = /^#!|=>|\b(def|function|class|sub) |\) *\{/;
export const DEFINITION: RegExp =
  /(?<=\b(?:def |function |class |exports\.)|^(?:export )?const )\w+/gm;
/** The name of a function whose result for constants is compared with a constant. */
export const KNOWN_ANSWER: RegExp = new RegExp(
  String.raw`\w+(?=\([-\d"'[{][^()]*\)\s*(,|[!=]==?|\)\.to[\w.]+\()${CONSTANT})`,
  "g",
);

export const ONLY_READS: RegExp =
  /^[\s!@]*(if !? ?|npx )?(grep|test -|\[ -|wc|\w+ (--check|-n) |\w*lint|shellcheck)/;
export const SENDS_OUTPUT: RegExp = /\| *(grep|diff|cmp|wc|jq|sort)|> *(?!\/dev|&)\S|& *$/;
export const CAPTURED: RegExp = /\$\((\([^)]*\)|[^)])*|`[^`]*/;
export const READS_OUTPUT: RegExp = /stdout|output|Sync\(.*\)\.|encoding/;
export const WANTS_VERDICT: RegExp = /grep.*\b(ok|pass(ed)?|success|fail(ed)?)\b/i;
export const SEARCHES_FOR_CONSTANT: RegExp = /^[^|]*(grep|test|\[|jq) (?!.*\$[\w{])/;
export const COMPARES_OUTPUT: RegExp = /(diff|cmp) (.* )?-( |$)/;

export const asserts = ({ text, isShell }: Program): boolean =>
  (isShell ? SHELL_CHECK : ASSERTS).test(text);
export const mayFail = (program: Program): boolean => asserts(program) || FAILS.test(program.text);
export const takesInput = ({ text }: Program): boolean =>
  INPUT.test(text.replace(UNUSED_ARGUMENTS, ""));

/** Whether a test spells out every value that it expects, so that no module supplies one. */
export function expectsOnlyConstants(test: string): boolean {
  const checks = test.split("\n").filter((line) => ASSERTS.test(line));
  return checks.length > 0 && checks.every((line) => EQUALS_CONSTANT.test(line));
}
