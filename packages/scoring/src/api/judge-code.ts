import type { Contract } from "../types.ts";
import type { ApiCheck, ApiFault, ApiFinding } from "./types.ts";

export type ApiVeto = "unknown-api" | "deprecated-api" | "no-api-use";

/** What an answer's code means for its verdict. */
export interface CodeJudgement {
  veto?: ApiVeto;
  /** Why it is vetoed, or why it passes where nothing else was checked. */
  reason?: string;
  /** Each name once. */
  faults: ApiFault[];
  /** The question has no facts and no misstatements. */
  isOnlyCheck: boolean;
}

/** The findings that fail an answer, one for each name. */
export function listVetoingFindings({ findings, deprecated }: ApiCheck): ApiFinding[] {
  const vetoing = findings.filter(({ problem }) => problem === "unknown" || deprecated === "veto");
  return [...new Map(vetoing.map((finding) => [finding.name, finding])).values()];
}

export function judgeCode(api: ApiCheck, { facts, misstatements }: Contract): CodeJudgement {
  const byName = new Map(api.findings.map((finding) => [finding.name, finding]));
  const faults = [...byName.values()].map(({ line, word, phrases, ...fault }): ApiFault => fault);
  const isOnlyCheck = Object.keys({ ...facts, ...misstatements }).length === 0;
  const vetoing = listVetoingFindings(api);
  if (vetoing.length > 0) {
    const invents = vetoing.some(({ problem }) => problem === "unknown");
    const reason = `vetoed by its use of ${vetoing.map(({ name }) => name).join(", ")}`;
    return { veto: invents ? "unknown-api" : "deprecated-api", reason, faults, isOnlyCheck };
  }
  if (!isOnlyCheck) return { faults, isOnlyCheck };
  return api.usesProduct
    ? { reason: "its code uses the product and invents nothing", faults, isOnlyCheck }
    : { veto: "no-api-use", reason: "no code in it uses the product", faults, isOnlyCheck };
}

/** What is wrong with a name and what to write, as sentences. */
export function describeApiFault({ name, problem, nearest, advice }: ApiFault): string {
  if (problem === "deprecated") return `${name} is deprecated.${advice ? ` ${advice}` : ""}`;
  return `${name} does not exist.${nearest ? ` The nearest real name is ${nearest}.` : ""}`;
}
