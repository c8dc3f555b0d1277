import type { Config } from "@pickled/config";

/** A weakness of the config or the contract. The list of codes may grow. */
export interface TestWarning {
  code: string;
  message: string;
  task?: string;
  /** The fact or misstatement. */
  id?: string;
  source?: string;
  file?: string;
  line?: number;
}

/** Adds what to write to each warning about a source, as an id alone does not say it. */
export async function addWording(
  { facts, misstatements }: Config,
  warnings: TestWarning[],
): Promise<TestWarning[]> {
  if (warnings.length === 0) return warnings;
  const { quoteMatch } = await import("@pickled/receipts/internal");
  function describe({ code, id = "" }: TestWarning): string {
    const [fact, wrong] = [facts[id], misstatements[id]];
    if (code === "fact-not-in-source" && fact) return ` It needs ${quoteMatch(fact.match)}.`;
    if (code !== "source-asserts-misstatement" || !wrong) return "";
    const better = facts[wrong.instead ?? ""];
    return better
      ? ` Replace ${quoteMatch(wrong.match)} with ${quoteMatch(better.match, 1)}.`
      : ` It teaches ${quoteMatch(wrong.match)}.`;
  }
  return warnings.map((warning) => ({ ...warning, message: warning.message + describe(warning) }));
}
