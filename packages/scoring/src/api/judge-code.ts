import type { Contract } from "../types.ts";
import type {
  ApiCheck,
  ApiFault,
  ApiFinding,
  ApiPackage,
  ApiRecord,
  UnreadCause,
} from "./types.ts";

export type ApiVeto = "unknown-api" | "deprecated-api" | "no-api-use";

/** What an answer's code means for its verdict. */
export interface CodeJudgement {
  veto?: ApiVeto;
  /** Why it is vetoed, or why it passes where nothing else was checked. */
  reason?: string;
  record: ApiRecord;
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
  const record = { faults, isOnlyCheck: isOnlyCheck || undefined, unread: api.unread };
  const vetoing = listVetoingFindings(api);
  if (vetoing.length > 0) {
    const invents = vetoing.some(({ problem }) => problem === "unknown");
    const reason = `vetoed by its use of ${vetoing.map(({ name }) => name).join(", ")}`;
    return { veto: invents ? "unknown-api" : "deprecated-api", reason, record };
  }
  // With no fact to meet, code that was not read leaves nothing to pass on.
  if (api.unread && Object.keys(facts ?? {}).length === 0) {
    return { veto: "no-api-use", reason: describeUnread(api.unread), record };
  }
  if (!isOnlyCheck) return { record };
  return api.usesProduct
    ? { reason: "its code uses the product and invents nothing", record }
    : { veto: "no-api-use", reason: "no code in it uses the product", record };
}

/** Why a text's code was not checked, as a clause. */
export const describeUnread = (cause: UnreadCause): string =>
  cause === "too-large"
    ? "its code is too large or too deep to check against the API"
    : "the TypeScript compiler failed on its code, so it was not checked against the API";

/** The same of a file, with what to do. */
export const describeUnreadFile = (cause: UnreadCause): string =>
  `This file was passed over: ${describeUnread(cause)}. ` +
  (cause === "too-large" ? "Split the file." : "Report it to Pickled, with the file's code.");

/** `hono 4.13.28` */
export const nameReleases = (packages: ApiPackage[] = []): string =>
  packages.map(({ name, version = "" }) => `${name} ${version}`.trim()).join(", ") || "the product";

/** What is wrong with a name and what to write, as sentences. */
export function describeApiFault(fault: ApiFault, packages?: ApiPackage[]): string {
  const { name, problem, nearest, advice } = fault;
  if (problem === "deprecated") return `${name} is deprecated.${advice ? ` ${advice}` : ""}`;
  return `${name} is not in ${nameReleases(packages)}.${nearest ? ` The nearest real name is ${nearest}.` : ""}`;
}
