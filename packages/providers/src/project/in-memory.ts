import type { Shipment, SourceText } from "@pickled/config";
import type { ToolCall } from "@pickled/scoring";
import { COMMON_LAYOUT } from "./layout.ts";
import { makeOffer, type Offer, recordUse } from "./offer.ts";

/** A project's folder for an agent that has no disk. */
export interface FolderInMemory {
  offer: Offer;
  /** Its text files, under their paths in that folder. */
  source: Pick<SourceText, "documents">;
  /** What an agent CLI would tell its model: the instructions, and the list of skills. */
  briefing: string;
}

const folders = new WeakMap<Shipment, FolderInMemory>();

function writeBriefing({ instructions, files }: Shipment, { skills }: Offer): string {
  const imported = files.filter(({ isImported }) => isImported);
  const entries = skills.map(({ skill, path, frontMatter: { description = "" } }) => {
    return `- ${skill}: ${String(description).replace(/\s+/g, " ").trim()} (file: ${path})`;
  });
  const intro = "A skill is a set of instructions, which is loaded by reading its file.";
  return [
    instructions && `<project_instructions>\n${instructions.text}\n</project_instructions>`,
    ...imported.map(({ path, content }) => `<file path="${path}">\n${content}\n</file>`),
    entries.length > 0 && `<skills>\n${intro}\n${entries.join("\n")}\n</skills>`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function openInMemory(shipment: Shipment): FolderInMemory {
  const known = folders.get(shipment);
  if (known) return known;
  const offer = makeOffer(shipment, { ...COMMON_LAYOUT, followsImports: true });
  const { instructions } = shipment;
  const documents = [
    ...(instructions ? [{ file: COMMON_LAYOUT.instructionsFile, text: instructions.text }] : []),
    ...offer.files.flatMap(({ path, content }) =>
      typeof content === "string" ? [{ file: path, text: content }] : [],
    ),
  ];
  const folder = { offer, source: { documents }, briefing: writeBriefing(shipment, offer) };
  folders.set(shipment, folder);
  return folder;
}

/** Adds what an API agent took up, where its context is a project. */
export function withUse<Outcome extends { toolCalls: ToolCall[] }>(
  context: { mode: string; shipment?: Shipment },
  outcome: Outcome,
): Outcome {
  if (!context.shipment) return outcome;
  return { ...outcome, ...recordUse(openInMemory(context.shipment).offer, outcome.toolCalls) };
}
