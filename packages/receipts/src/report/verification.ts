import { quantify, type Section } from "@pickled/system/internal";
import type { Attempt, AttemptCommand, BuildCell } from "../types.ts";
import type { ReportInput } from "./words.ts";

const CONFINED = { home: "home folder", files: "sandbox", network: "network" };
const MAX_PATHS = 5;

function describeCommand({ name, evidence, tests }: AttemptCommand): string[] {
  if (evidence === undefined) return [];
  if (tests === undefined) return [`"${name}": only the exit code was seen`];
  return [
    `"${name}": ${tests.passed} of ${quantify(tests.expected, "test")} passed (${tests.runner})`,
  ];
}

function describeAttempt({ commands, setAside = [] }: Attempt): string[] {
  const paths = setAside.slice(0, MAX_PATHS).map(({ path, why }) => `${path} (${why})`);
  if (setAside.length > MAX_PATHS) paths.push(`${setAside.length - MAX_PATHS} more`);
  return [
    ...commands.flatMap(describeCommand),
    ...(paths.length > 0 ? [`set aside: ${paths.join(", ")}`] : []),
  ];
}

/** What several attempts share is said once. */
function describeCell({ attempts }: BuildCell): string[] {
  const lines = attempts.flatMap((attempt) => [...new Set(describeAttempt(attempt))]);
  return [...new Set(lines)].map((line) => {
    const count = lines.filter((each) => each === line).length;
    return count === attempts.length ? line : `${line}, in ${count} of ${attempts.length} attempts`;
  });
}

/**
 * For each build: the tests that were seen, the changes that were set aside, and the confinement.
 */
export function describeVerification({ receipt }: ReportInput): Section[] {
  const list = (receipt.builds ?? []).flatMap(({ id, cells }) => {
    const kinds = cells.flatMap(({ attempts }) =>
      attempts.flatMap(({ confined }) => (confined ? [confined] : [])),
    );
    if (kinds.length === 0) return [];
    const always = kinds.reduce((all, each) => all.filter((kind) => each.includes(kind)));
    const own = always.map((kind) => CONFINED[kind]).join(", ");
    const lines = cells.flatMap((cell) =>
      describeCell(cell).map((line) => `${cell.coord.agent} · ${cell.coord.context}: ${line}`),
    );
    return [
      { line: `${id}: verified in a fresh copy, with its own ${own}`, blocks: [{ list: lines }] },
    ];
  });
  return list.length > 0 ? [{ title: "Verification", blocks: [{ list }] }] : [];
}
