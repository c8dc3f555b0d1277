import { isDeepStrictEqual } from "node:util";
import { confirmEnd } from "./confirm-end.ts";
import type { Change } from "./files/tree.ts";
import { createProtection, listSome } from "./proof.ts";
import { type Arena, type Held, type Verdict, verifyVariant } from "./verify-variant.ts";
import { readNewText, type Work } from "./work.ts";

/** A verdict stands only if it is the same whether the unclear files are the work or judge it. */
async function settleUnclear(
  arena: Arena,
  held: Held,
  work: Work,
  verdict: Verdict,
): Promise<Verdict> {
  const restored = work.changes
    .map(({ path }) => path)
    .filter((path) => arena.protection.isUnclear(path));
  if (restored.length === 0 || verdict.status === "error") return verdict;
  const other = await verifyVariant(arena, held, { work, restored });
  if (other.verdict.status === verdict.status) return verdict;
  const cause = `it rests on changes to ${listSome(restored)}, which may be the work or judge it`;
  const fix =
    "List the work in verifier.allow and what judges it in verifier.protect, then use --resume.";
  const reason = `The verifier ${verdict.status}, but that is not counted: ${cause}. ${fix}`;
  return { ...verdict, status: "error", reason, isUnchecked: true };
}

export function verifyWork(arena: Arena, held: Held, work: Work): Promise<Verdict> {
  const modules = arena.protection.findAddedModules(work.changes, (change) =>
    readNewText(work, change),
  );
  const protection =
    modules.length > 0 ? createProtection(arena, arena.findings, modules) : arena.protection;
  return verifyUntilSettled({ ...arena, protection }, held, work, modules);
}

async function verifyUntilSettled(
  arena: Arena,
  held: Held,
  work: Work,
  modules: string[],
): Promise<Verdict> {
  const { verdict, runs } = await verifyVariant(arena, held, { work });
  const settle = async (): Promise<Verdict> =>
    confirmEnd(arena, held, work, await settleUnclear(arena, held, work, verdict));
  // With no reference, the proof stops at the first failure, and may not have seen all that runs.
  const { observed } = arena.findings;
  const commands = [...new Set([...observed.commands, ...runs.flatMap((run) => run.commands)])];
  if (arena.inputs.patch || commands.length === observed.commands.length) return settle();
  const findings = { ...arena.findings, observed: { ...observed, commands } };
  const protection = createProtection(arena, findings, modules);
  const isRuledAnew = (change: Change): boolean => {
    const { path } = change;
    const read = (): string | undefined => readNewText(work, change);
    return !isDeepStrictEqual(protection.rule(path, read), arena.protection.rule(path, read));
  };
  if (!work.changes.some(isRuledAnew)) return settle();
  return verifyUntilSettled({ ...arena, findings, protection }, held, work, modules);
}
