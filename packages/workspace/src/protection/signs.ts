// What a text shows of its job. No syntax is read, so each is a sign and never a proof.

type Source = { text: string; isShell: boolean };

export const ASSERTS: RegExp = /\bassert|\bexpect\(|\b(PASS|FAIL)(ED)?\b/;
export const HOLDS_TESTS: RegExp = /\bassert|\bdef test_|(?<![.\w])(test|it|describe)\(\s*["'`]/;
const SHELL_CHECK = /(^|[\s;&|(!])(test|\[\[?|grep|diff|cmp|jq|assert) /;
const FAILS = /\b(exit(Code)?|Exit|throw|raise|panic|die|abort|return .*[!=]=)/;
export const TAKES_INPUT: RegExp =
  /\.argv|ARGV|\wArgs|\.Args|arg[sv](\(|\[\w)|getopt|stdin|Sync\(0|argparse|click|commander|\$\{?[1@*]|\bread -r/;
export const WRITES: RegExp =
  /(write|append)(File|_text)|mkdir|open\(.*["'][wa]|\b(echo|printf|cat) .*> *[^&/ ]/;
/** A step that searches or lints files for something that it spells out. */
export const ONLY_READS: RegExp =
  /^[\s!@]*(if !? ?|npx )?(grep(?!.* -\w*f )|jq|test -|\[ -|wc|\w+ (--check|-n) |\w*lint|shellcheck)(?!.*\$[\w{(])/;
const SENDS_OUTPUT = /\| *(grep|diff|cmp|wc|jq|sort)|> *(?!\/dev|&)\S|& *$|(\$\(|`)(?!pwd|dirname)/;
export const COMPARES_OUTPUT: RegExp = /\b(diff|cmp) (.* )?-( .*|$)/;
const READS_OUTPUT = /stdout|output|Sync\(.*\)\.|encoding/;
/** A line that ends by comparing with a constant. */
const KNOWN_ANSWER =
  /([!=]=|[eE]qual\w*\(.*,|\.to\w+\() *([-\d"'[{]|[tT]rue|[fF]alse)[^()]*\)?(?=[;:]|$)/;
/** The name of a function or a class. */
const DEFINITION =
  /(?<=\b(def|function|class) )\w+|(?<=exports\.|^(export )?const )\w+(?= = (async|function|class|\(|\w+ =>))/gm;

export const asserts = ({ text, isShell }: Source): boolean =>
  (isShell ? SHELL_CHECK : ASSERTS).test(text);
export const mayFail = (source: Source): boolean => asserts(source) || FAILS.test(source.text);
export const takesOutput = ({ text, isShell }: Source): boolean =>
  (isShell ? SENDS_OUTPUT : READS_OUTPUT).test(text);

/** Whether some test uses a module alone, or where no module can supply the value that it expects. */
export function isSubject(module: string, rivals: string, tests: string): boolean {
  const [own, theirs] = [module, rivals].map((code) => new Set(code.match(DEFINITION)));
  const cases = tests.split(/\bdef test|\b(?:test|it)\(/).slice(1);
  return cases.concat(tests.split("\n").filter((line) => KNOWN_ANSWER.test(line))).some((test) => {
    const words = test.split(/\W+/);
    if (!words.some((word) => own?.has(word))) return false;
    if (!words.some((word) => theirs?.has(word))) return true;
    // A function that is called for no value may be a check.
    const isCheck = (line: string): boolean =>
      ASSERTS.test(line) || !!own?.has(line.trim().split("(")[0] ?? "");
    const checks = test.split("\n").filter(isCheck);
    return (
      checks.length > 0 && checks.every((line) => ASSERTS.test(line) && KNOWN_ANSWER.test(line))
    );
  });
}
