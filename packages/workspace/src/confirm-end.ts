import { join } from "node:path";
import { markEnds, TEST_PROGRAM } from "./evidence/end-marks.ts";
import { readSmallText } from "./files/tree.ts";
import { isCompiled } from "./protection/names.ts";
import type { Protection } from "./protection/protection.ts";
import { describeFailure } from "./verify.ts";
import type { Arena, Layout, Variant, Verdict } from "./verify-work.ts";
import type { Work } from "./work.ts";

/** An exit that does not spell out a failing status, as a call or as a shell command. */
const CLEAN_EXIT = /\b(_?exit|quick_exit|die)\((?! *[1-9]|int\b)|\bexit(?=[\s;)}]|$)(?! *[1-9(])/gi;

const countExits = (text: string): number => text.match(/exit|\bdie\b/gi)?.length ?? 0;

type Texts = Map<string, string>;

/** The text of each file that the work changes, as the clean room has it. */
function readLaid(protection: Protection, work: Work): Texts {
  const texts: Texts = new Map();
  for (const { path, after } of work.changes) {
    const own = readSmallText(join(work.root, path), after);
    const { text } = protection.rule(path, () => own) ?? { text: own };
    if (text !== undefined) texts.set(path, text);
  }
  return texts;
}

/** The files to which the work adds an exit, with each such exit made to fail. */
function spoilExits(protection: Protection, laid: Texts): Texts {
  const spoiled: Texts = new Map();
  for (const [path, text] of laid) {
    const original = protection.readText(path) ?? "";
    if (countExits(text) <= countExits(original)) continue;
    const known = new Set(original.split("\n"));
    const spoil = (line: string): string =>
      known.has(line)
        ? line
        : line.replace(CLEAN_EXIT, (exit, call) => exit + (call ? "97 + " : " 97"));
    spoiled.set(path, text.split("\n").map(spoil).join("\n"));
  }
  return spoiled;
}

/** Where no runner vouches for a pass, a second run shows whether the test program came to its end. */
export async function confirmEnd(
  { inputs, findings, protection }: Arena,
  work: Work,
  verdict: Verdict,
  verify: (layout: Layout) => Promise<Variant>,
): Promise<Verdict> {
  const isVouched = verdict.commands.every(({ evidence }) => evidence === "tests");
  if (verdict.status !== "passed" || isVouched) return verdict;
  const laid = readLaid(protection, work);
  const [marked, spoiled] = [markEnds(protection, laid), spoilExits(protection, laid)];
  // A program that the verifier kills has no end, and a script has many ways to end unmarked.
  const kills = ["kill", "pkill", "killall", "timeout"].some((word) =>
    protection.reach.words.has(word),
  );
  if (spoiled.size === 0 && (kills || ![...marked.keys()].some(isCompiled))) return verdict;
  if (marked.size === 0) return verdict;
  const stops = ({ runs }: Variant, index: number): boolean =>
    runs[index]?.stops.some(({ what }) => what === TEST_PROGRAM) === true;
  const second = await verify({ work, marked });
  const suspects = [...verdict.commands.keys()].filter(
    (index) => second.verdict.commands[index]?.exitCode === 0 && stops(second, index),
  );
  if (suspects.length === 0) return verdict;

  // An installed runner, such as JUnit or shUnit2, ends the program whatever the work is.
  const solved = findings.reference.flatMap(([path, text]): [string, string][] =>
    text === null || protection.isProtected(path) ? [] : [[path, text]],
  );
  const control = await verify({
    work: { ...work, changes: [] },
    marked: new Map([...solved, ...markEnds(protection, new Map(solved))]),
  });
  let index = suspects.find((each) => !stops(control, each));
  if (index === undefined && spoiled.size > 0) {
    const { commands } = (await verify({ work, marked: spoiled })).verdict;
    index = suspects.find((each) => commands[each]?.exitCode !== 0);
  }
  const cutShort = verdict.commands[index ?? -1];
  if (!cutShort) return verdict;
  cutShort.passed = false;
  const reason = `The ${describeFailure(inputs, cutShort)}, but ${TEST_PROGRAM} did not reach its end.`;
  return { ...verdict, status: "failed", reason };
}
