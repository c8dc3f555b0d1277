import { quantify, renderTerminalSections } from "@pickled/system/internal";
import type { BuildProof } from "../verify-builds.ts";
import { MARKS } from "./marks.ts";

const PROOF_MARKS = { proven: MARKS.ok, unproven: MARKS.warning, broken: MARKS.failed };

const MAX_PATHS = 8;

function describeProof({ commands = [], protected: paths = [] }: BuildProof): string[] {
  const evidence = commands.map(({ group, name, runner, tests = 0 }) => {
    const count =
      tests > 0 ? `${quantify(tests, "test")} must pass` : "its tests must run and pass";
    return `${group} "${name}": ${runner ? `${count} (${runner})` : "only the exit code is seen"}`;
  });
  const protections = [...new Set(paths.map(({ why }) => why))].map((why) => {
    const own = paths.filter((each) => each.why === why).map(({ path }) => path);
    const more = own.length > MAX_PATHS ? ` and ${own.length - MAX_PATHS} more` : "";
    return `protected (${why}): ${own.slice(0, MAX_PATHS).join(", ")}${more}`;
  });
  return [...evidence, ...protections];
}

/** What `pickled build --verify-only` prints. */
export function renderProofs({ proofs, color }: { proofs: BuildProof[]; color?: boolean }): string {
  const list = proofs.map((proof) => ({
    line: [PROOF_MARKS[proof.status], `${proof.id}: ${proof.status}. ${proof.reason}`],
    blocks: proof.status === "broken" ? [] : [{ list: describeProof(proof) }],
  }));
  return renderTerminalSections([{ blocks: [{ list }] }], color);
}
