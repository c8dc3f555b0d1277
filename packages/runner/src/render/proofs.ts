import { renderTerminalSections } from "@pickled/system/internal";
import type { BuildProof } from "../verify-builds.ts";
import { MARKS } from "./marks.ts";

const PROOF_MARKS = { proven: MARKS.ok, unproven: MARKS.warning, broken: MARKS.failed };

/** What `pickled build --verify-only` prints. */
export function renderProofs({ proofs, color }: { proofs: BuildProof[]; color?: boolean }): string {
  const list = proofs.map(({ id, status, reason }) => [
    PROOF_MARKS[status],
    `${id}: ${status}. ${reason}`,
  ]);
  return renderTerminalSections([{ blocks: [{ list }] }], color);
}
