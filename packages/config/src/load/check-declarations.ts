import { isProviderName, providerAbilities } from "../providers.ts";
import { asList, describePath, type Mapping } from "../yaml/values.ts";
import { entriesOf, type Findings, follow } from "./findings.ts";

const ALL_SETTINGS = new Set<string>(
  Object.values(providerAbilities).flatMap(({ settings }) => settings),
);

function checkAgent({ errors, warnings, incomplete }: Findings, id: string, agent: Mapping): void {
  const { provider } = agent;
  if (!isProviderName(provider)) return;
  const honoured: readonly string[] = providerAbilities[provider].settings;
  for (const key of Object.keys(agent).filter(
    (key) => ALL_SETTINGS.has(key) && !honoured.includes(key),
  )) {
    const message = `agent "${id}" sets ${key}, which ${provider} cannot honour, so it is ignored. Remove it.`;
    warnings.push({ path: ["agents", id, key], at: "key", message });
  }
  const programPath = ["agents", id, "command", 0];
  if (
    provider === "command" &&
    asList(agent.command)[0] === "" &&
    !incomplete.has(describePath(programPath))
  ) {
    errors.push({
      path: programPath,
      message: `agent "${id}" names no program. Put one first in its command.`,
    });
  }
  if (provider === "anthropic" && typeof agent.temperature === "number" && agent.temperature > 1) {
    const message = `agent "${id}" sets a temperature over 1, which Anthropic's API refuses. Lower it.`;
    warnings.push({ path: ["agents", id, "temperature"], message });
  }
}

function checkContext(findings: Findings, id: string, context: Mapping): void {
  const { errors, warnings } = findings;
  const { mode, source: name, servers } = context;
  const owner = `context "${id}"`;
  const sourcePath = ["contexts", id, "source"];
  if (mode === "memory" && name !== undefined) {
    const message = `${owner} has mode memory, which takes no source. Remove the source, or use mode inject.`;
    errors.push({ path: sourcePath, at: "key", message });
    return;
  }
  const source = follow(findings, { owner, section: "sources", name, path: sourcePath });
  if (mode === "web" && source !== undefined && source.url === undefined) {
    const message = `${owner} has mode web, but its source "${name}" is no URL, so web tools cannot reach it. Use a url source.`;
    warnings.push({ path: sourcePath, message });
  }
  if (servers === undefined) return;
  const serversPath = ["contexts", id, "servers"];
  if (mode === "memory" || mode === "inject" || mode === "web") {
    const message = `${owner} has mode ${mode}, which takes no servers. Remove them, or use mode mcp.`;
    errors.push({ path: serversPath, at: "key", message });
  } else if (mode === "mcp" && name === undefined && JSON.stringify(servers) === "{}") {
    errors.push({
      path: serversPath,
      message: `${owner} has mode mcp, and needs a server or a source. Add one.`,
    });
  }
}

function checkSource({ errors }: Findings, id: string, source: Mapping): void {
  if (typeof source.path !== "string" || !/^https?:\/\//i.test(source.path)) return;
  const message = `source "${id}" has a URL as its path. Did you mean "url"?`;
  errors.push({ path: ["sources", id, "path"], at: "key", message });
}

/** Checks sources, agents and contexts for what the schema cannot say. */
export function checkDeclarations(findings: Findings): void {
  const { config } = findings;
  for (const [id, source] of entriesOf(config.sources)) checkSource(findings, id, source);
  for (const [id, agent] of entriesOf(config.agents)) checkAgent(findings, id, agent);
  for (const [id, context] of entriesOf(config.contexts)) checkContext(findings, id, context);
}
