import schema from "../../schema.json" with { type: "json" };
import type { Mapping } from "../yaml/values.ts";
import { type Draft, declare, freeId } from "./draft.ts";
import type { Old } from "./old.ts";

/** The tools of an old toolset or context. Version 2 joins them with a source into one context. */
export interface Tools {
  mode: "none" | "web" | "mcp";
  servers?: Mapping;
}

export type Toolsets = Map<string, Tools>;

const SERVER_KEYS = Object.keys(schema.definitions.server.properties);
const WEB_TOOLS = ["WebSearch", "WebFetch"];

function migrateServers(old: Old): Mapping | undefined {
  const servers = old.entries().map(([name, server]) => {
    server.noteOtherKeys([...SERVER_KEYS, "type"]);
    const type = server.child("type");
    if (type.value === "sse")
      type.note("version 2 speaks streamable HTTP, not SSE. Check that this URL does.");
    return [name, server.pick(SERVER_KEYS)];
  });
  return servers.length > 0 ? Object.fromEntries(servers) : undefined;
}

function migrateTools(old: Old): Tools {
  old.noteOtherKeys(["webSearch", "webFetch", "allowedTools", "mcpServers"]);
  const servers = migrateServers(old.child("mcpServers"));
  const allowed = old.child("allowedTools").texts();
  const others = allowed.filter((tool) => !WEB_TOOLS.includes(tool));
  if (others.length > 0) {
    old
      .child("allowedTools")
      .note(`${others.join(", ")} left out, as a context's mode now decides its tools.`);
  }
  const isOn = (key: string): boolean => /^true$/i.test(old.child(key).text ?? "");
  const web = [
    isOn("webSearch") || allowed.includes("WebSearch"),
    isOn("webFetch") || allowed.includes("WebFetch"),
  ];
  if (servers) {
    if (web.includes(true))
      old.note("its web tools are left out, as a context has web or mcp and not both.");
    return { mode: "mcp", servers };
  }
  if (web[0] !== web[1]) old.note("had one of search and fetch. A web context has both.");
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

function migrateAccess(old: Old, toolsets: Toolsets): Mapping {
  old.noteOtherKeys(["source", "tools", "servers", "mcpServers"]);
  const name = old.child("tools").text ?? "none";
  const servers = migrateServers(old.child("servers", "mcpServers"));
  // An unknown name stays as the mode, for the loader to refuse.
  const tools = servers
    ? { mode: "mcp" as const, servers }
    : (toolsets.get(name) ?? { mode: name as Tools["mode"] });
  return draftContext(tools, old.child("source").text);
}

/**
 * Declares the contexts that had a name of their own, and returns the toolsets that scenarios may
 * name.
 */
export function migrateContexts(draft: Draft, top: Old): Toolsets {
  const toolsets: Toolsets = new Map([
    ["none", { mode: "none" }],
    ["web", { mode: "web" }],
  ]);
  for (const [id, old] of [
    ...top.child("contexts").entries(),
    ...top.child("toolsets").entries(),
  ]) {
    if (old.child("mode").isGiven) {
      draft.contexts.set(id, old.value);
      continue;
    }
    const tools = migrateTools(old);
    toolsets.set(id, tools);
    if (tools.mode !== "none") declare(draft, "contexts", id, draftContext(tools, undefined));
  }
  for (const [id, old] of top.child("access").entries()) {
    draft.contexts.set(freeId(id, draft.contexts), migrateAccess(old, toolsets));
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
