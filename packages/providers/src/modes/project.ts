import type { Shipment } from "@pickled/config";
import { providerAbilities } from "@pickled/config/internal";
import { openInMemory } from "../project/in-memory.ts";
import type { Mode } from "./mode.ts";

const DESCRIPTIONS: Record<string, string> = {
  search: "Searches the project's files. Returns the best passages, each under its file and line.",
  read: "Reads a file of the project, from a given line on. With no file, lists the files.",
};

export const project: Mode<{ mode: "project"; shipment: Shipment; sha256?: string }> = {
  give({ spec, text }) {
    // With no files of its own, the context is whatever a build's fixture holds.
    if (spec.source === undefined) return { mode: "project", shipment: { files: [] } };
    return text?.shipment && { mode: "project", shipment: text.shipment, sha256: text.sha256 };
  },
  // Whether the agent takes the files up is what is measured, so nothing tells it to.
  describe: ({ shipment }) => ({ instruction: "", briefing: openInMemory(shipment).briefing }),
  identify: ({ sha256 }) => ({ project: sha256 ?? null }),
  async connect({ shipment }, { agent }) {
    if (providerAbilities[agent.provider].kind !== "api") return [];
    const { serveSource } = await import("../mcp/source-server.ts");
    const server = serveSource(openInMemory(shipment).source);
    const tools = server.tools.map((tool) => ({ ...tool, description: DESCRIPTIONS[tool.name] }));
    return [{ ...server, tools, kind: "file" }];
  },
};
