import { CONTEXT_MODES, isContextMode, modeTraits } from "@pickled/scoring/internal";
import { isProviderName, providerAbilities } from "../providers.ts";
import { asList, describePath, type Mapping } from "../yaml/values.ts";
import { type Findings, follow, listEntries } from "./findings.ts";

const ALL_SETTINGS = new Set<string>(
  Object.values(providerAbilities).flatMap(({ settings }) => settings),
);

function checkAgent({ errors, warnings, incomplete }: Findings, id: string, agent: Mapping): void {
  const { provider } = agent;
  if (!isProviderName(provider)) return;
  const honoured = providerAbilities[provider].settings;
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

/** Refuses each key that belongs to other modes. Says whether there was none. */
function checkModeKeys({ errors }: Findings, id: string, context: Mapping): boolean {
  const { mode } = context;
  if (!isContextMode(mode)) return true;
  const before = errors.length;
  for (const key of Object.keys(context)) {
    const home = CONTEXT_MODES.find((other) => modeTraits[other].keys.includes(key));
    if (!home || modeTraits[mode].keys.includes(key)) continue;
    const message = `context "${id}" has mode ${mode}, which takes no ${key}.`;
    const fix = `Remove the ${key}, or use mode ${home}.`;
    errors.push({ path: ["contexts", id, key], at: "key", message: `${message} ${fix}` });
  }
  return errors.length === before;
}

function checkContext(findings: Findings, id: string, context: Mapping): void {
  if (!checkModeKeys(findings, id, context)) return;
  const { errors, warnings } = findings;
  const { mode, source: name, servers } = context;
  const owner = `context "${id}"`;
  for (const [index, one] of [name].flat().entries()) {
    const path = ["contexts", id, "source", ...(Array.isArray(name) ? [index] : [])];
    const source = follow(findings, { owner, section: "sources", name: one, path });
    if (mode !== "web" || source === undefined || source.url !== undefined) continue;
    const problem = `${owner} has mode web, but its source "${one}" is no URL`;
    const message = `${problem}, so web tools cannot reach it. Use a url source.`;
    warnings.push({ path, message });
  }
  if (mode === "mcp" && name === undefined && JSON.stringify(servers) === "{}") {
    errors.push({
      path: ["contexts", id, "servers"],
      message: `${owner} has mode mcp, and needs a server or a source. Add one.`,
    });
  }
}

function checkSource({ errors }: Findings, id: string, source: Mapping): void {
  if (source.exclude !== undefined && source.codebase === undefined && source.follow !== true) {
    const message = `source "${id}" has exclude, which needs codebase or follow: true. Remove it.`;
    errors.push({ path: ["sources", id, "exclude"], at: "key", message });
  }
  if (typeof source.path !== "string" || !/^https?:\/\//i.test(source.path)) return;
  const message = `source "${id}" has a URL as its path. Did you mean "url"?`;
  errors.push({ path: ["sources", id, "path"], at: "key", message });
}

/** Checks sources, agents and contexts for what the schema cannot say. */
export function checkDeclarations(findings: Findings): void {
  const { config } = findings;
  for (const [id, source] of listEntries(config.sources)) checkSource(findings, id, source);
  for (const [id, agent] of listEntries(config.agents)) checkAgent(findings, id, agent);
  for (const [id, context] of listEntries(config.contexts)) checkContext(findings, id, context);
}
