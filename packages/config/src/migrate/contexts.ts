import schema from "../../schema.json" with { type: "json" };
import type { Mapping } from "../yaml/values.ts";
import {
  child,
  type Draft,
  declare,
  entries,
  firstChild,
  freeId,
  isGiven,
  note,
  noteOtherKeys,
  type Old,
  pick,
  readText,
  texts,
} from "./draft.ts";

/** The tools of an old toolset or context. Version 2 joins them with a source into one context. */
export interface Tools {
  mode: "none" | "web" | "mcp";
  servers?: Mapping;
}

export type Toolsets = Map<string, Tools>;

const SERVER_KEYS = Object.keys(schema.definitions.server.properties);
const WEB_TOOLS = ["WebSearch", "WebFetch"];

function migrateServers(draft: Draft, old: Old): Mapping | undefined {
  const servers = entries(draft, old).map(([name, server]) => {
    noteOtherKeys(draft, server, [...SERVER_KEYS, "type"]);
    const type = child(server, "type");
    if (type.value === "sse")
      note(draft, type, "version 2 speaks streamable HTTP, not SSE. Check that this URL does.");
    return [name, pick(server, SERVER_KEYS)];
  });
  return servers.length > 0 ? Object.fromEntries(servers) : undefined;
}

function migrateTools(draft: Draft, old: Old): Tools {
  noteOtherKeys(draft, old, ["webSearch", "webFetch", "allowedTools", "mcpServers"]);
  const servers = migrateServers(draft, child(old, "mcpServers"));
  const allowed = texts(draft, child(old, "allowedTools"));
  const others = allowed.filter((tool) => !WEB_TOOLS.includes(tool));
  if (others.length > 0) {
    note(
      draft,
      child(old, "allowedTools"),
      `${others.join(", ")} left out, as a context's mode now decides its tools.`,
    );
  }
  const isOn = (key: string): boolean => /^true$/i.test(readText(child(old, key)) ?? "");
  const web = [
    isOn("webSearch") || allowed.includes("WebSearch"),
    isOn("webFetch") || allowed.includes("WebFetch"),
  ];
  if (servers) {
    if (web.includes(true))
      note(draft, old, "its web tools are left out, as a context has web or mcp and not both.");
    return { mode: "mcp", servers };
  }
  if (web[0] !== web[1]) note(draft, old, "had one of search and fetch. A web context has both.");
  return { mode: web.includes(true) ? "web" : "none" };
}

function draftContext({ mode, servers }: Tools, source: string | undefined): Mapping {
  const hasSource = source !== undefined && source !== "none";
  const plainMode = hasSource ? "inject" : "memory";
  return {
    mode: mode === "none" ? plainMode : mode,
    ...(hasSource && { source }),
    ...(servers && { servers }),
  };
}

function migrateAccess(draft: Draft, old: Old, toolsets: Toolsets): Mapping {
  noteOtherKeys(draft, old, ["source", "tools", "servers", "mcpServers"]);
  const name = readText(child(old, "tools")) ?? "none";
  const servers = migrateServers(draft, firstChild(old, "servers", "mcpServers"));
  // An unknown name stays as the mode, for the loader to refuse.
  const tools = servers
    ? { mode: "mcp" as const, servers }
    : (toolsets.get(name) ?? { mode: name as Tools["mode"] });
  return draftContext(tools, readText(child(old, "source")));
}

/** Declares the contexts that had a name of their own, and returns the toolsets that scenarios may name. */
export function migrateContexts(draft: Draft, top: Old): Toolsets {
  const toolsets: Toolsets = new Map([
    ["none", { mode: "none" }],
    ["web", { mode: "web" }],
  ]);
  for (const [id, old] of [
    ...entries(draft, child(top, "contexts")),
    ...entries(draft, child(top, "toolsets")),
  ]) {
    if (isGiven(child(old, "mode"))) {
      draft.contexts.set(id, old.value);
      continue;
    }
    const tools = migrateTools(draft, old);
    toolsets.set(id, tools);
    if (tools.mode !== "none") declare(draft, "contexts", id, draftContext(tools, undefined));
  }
  for (const [id, old] of entries(draft, child(top, "access"))) {
    draft.contexts.set(freeId(id, draft.contexts), migrateAccess(draft, old, toolsets));
  }
  return toolsets;
}

/** The id of the context that joins a toolset with a source, which may be `none`. */
export function joinedContext(
  draft: Draft,
  toolsets: Toolsets,
  toolset: string,
  source: string,
): string {
  const tools = toolsets.get(toolset) ?? (toolset === "default" ? { mode: "none" } : undefined);
  // An undeclared name stays as it is, for the loader to refuse.
  if (tools === undefined) return toolset;
  const bareId = tools.mode === "none" ? "memory" : toolset;
  const id = source === "none" ? bareId : `${tools.mode === "none" ? "given" : toolset}_${source}`;
  return declare(draft, "contexts", id, draftContext(tools, source));
}
