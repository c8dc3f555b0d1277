import type { Config } from "@pickled/config";
import type { ChangedFile, FactChange } from "@pickled/receipts";
import type { Plan } from "../plan/make-plan.ts";
import type { LoadedSource, LoadedSources } from "../sources.ts";

export interface Sides {
  before: LoadedSource | undefined;
  after: LoadedSource | undefined;
}

export function mapTexts(source: LoadedSource | undefined): Map<string, string> {
  return new Map(source?.text?.documents.map(({ file, text }) => [file, text]));
}

export function listChangedFiles({ before, after }: Sides): ChangedFile[] {
  const [was, is] = [mapTexts(before), mapTexts(after)];
  return [...new Set([...was.keys(), ...is.keys()])]
    .filter((file) => was.get(file) !== is.get(file))
    .sort()
    .map((file) => ({
      file,
      change: was.has(file) ? (is.has(file) ? "changed" : "removed") : "added",
    }));
}

/** The facts that the plan's tasks lean on, and that a source states on only one side. */
export function listFactChanges(
  { facts, matcher }: Config,
  plan: Plan,
  sources: Record<keyof Sides, LoadedSources>,
): { lostFacts: FactChange[]; gainedFacts: FactChange[] } {
  const leanedOn = new Map<string, { id: string; source: string }>();
  for (const { task, context } of plan.cells) {
    const { source = "", control } = context;
    if (control || !sources.before.has(source)) continue;
    for (const id of "question" in task ? task.expects : task.requires)
      leanedOn.set(JSON.stringify([id, source]), { id, source });
  }
  const listStatedOnly = (side: keyof Sides, other: keyof Sides): FactChange[] =>
    [...leanedOn.values()].flatMap(({ id, source }) => {
      const fact = facts[id];
      const find = (one: keyof Sides) =>
        fact && sources[one].get(source)?.index?.findFact(fact, { matcher });
      const place = find(other)?.isStated ? undefined : find(side)?.listPlaces()[0];
      return place ? { id, source, file: place.file, line: place.line } : [];
    });
  // A source that is there but cannot be read, as when it is too large, is an error and no loss.
  const isKnown =
    (side: keyof Sides) =>
    ({ source }: FactChange): boolean =>
      [undefined, "file-not-found", "source-empty", "bad-files"].includes(
        sources[side].get(source)?.failure?.code,
      );
  return {
    lostFacts: listStatedOnly("before", "after").filter(isKnown("after")),
    gainedFacts: listStatedOnly("after", "before").filter(isKnown("before")),
  };
}
