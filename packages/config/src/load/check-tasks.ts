import { isContextMode } from "@pickled/scoring/internal";
import { asRecord, closestName, isRecord } from "@pickled/system/internal";
import { findObstacle } from "../pairing.ts";
import { isProviderName, providerAbilities } from "../providers.ts";
import { asList, describePath, listWords, type Mapping, type YamlPath } from "../yaml/values.ts";
import { type Findings, follow, type Section } from "./findings.ts";

interface Task {
  fields: Mapping;
  path: YamlPath;
  /** `question "setup"`. */
  owner: string;
}

interface Named {
  name: string;
  path: YamlPath;
  spec: Mapping;
}

/** The declarations that one of a task's lists names, each once. */
function followList(
  findings: Findings,
  { fields, path, owner }: Task,
  key: string,
  section: Section,
): Named[] {
  const seen = new Set<unknown>();
  return asList(fields[key]).flatMap((name, index) => {
    const namePath = [...path, key, index];
    if (seen.has(name)) {
      findings.warnings.push({
        path: namePath,
        message: `${owner} lists "${name}" twice in ${key}. It counts once.`,
      });
      return [];
    }
    seen.add(name);
    const spec = follow(findings, { owner, section, name, path: namePath });
    return spec ? [{ name: String(name), path: namePath, spec }] : [];
  });
}

const givesNoFile = ({ mode, instructions, skills, source }: Mapping): boolean =>
  mode === "project" && (instructions ?? asList(skills)[0] ?? source) === undefined;

/** A task's agents or contexts. What it takes from `defaults` is faulted at the task itself. */
function followCells(findings: Findings, task: Task, key: "agents" | "contexts"): Named[] {
  if (task.fields[key] !== undefined) return followList(findings, task, key, key);
  const { config, errors } = findings;
  const names = asRecord(config.defaults)[key];
  const isMisspelt = Object.keys(task.fields).some((own) => closestName(own, [key]));
  if (names === undefined && !isMisspelt) {
    const message = `${describePath(task.path)} needs the key "${key}". Add it, or set defaults.${key}.`;
    errors.push({ path: task.path, at: "key", message });
  }
  return asList(names)
    .map(String)
    .map((name) => ({ name, path: task.path, spec: asRecord(asRecord(config[key])[name]) }));
}

function checkCells(findings: Findings, task: Task): Named[] {
  const agents = followCells(findings, task, "agents");
  for (const context of followCells(findings, task, "contexts")) {
    if (task.path[0] === "questions" && givesNoFile(context.spec)) {
      const problem = `names the context "${context.name}", which hands over no file`;
      const message = `${task.owner} ${problem}. Give it instructions, skills or a source.`;
      findings.errors.push({ path: context.path, message });
    }
    const sources = asRecord(findings.config.sources);
    const urls = [context.spec.source].flat().map((id) => asRecord(sources[String(id)]).url);
    for (const agent of agents) {
      const [{ provider, api }, { mode, servers }] = [agent.spec, context.spec];
      if (!isProviderName(provider) || !isContextMode(mode)) continue;
      const reason = findObstacle(
        { provider, api },
        { mode, servers: asRecord(servers), pointer: urls.join(" and ") },
      );
      if (reason === undefined) continue;
      const pair = `the agent "${agent.name}" with the context "${context.name}"`;
      const message = `${task.owner} pairs ${pair}, but ${reason}. ${task.fields.agents && task.fields.contexts ? "Remove one of them from this task" : "Give this task its own agents or contexts"}.`;
      findings.errors.push({ path: context.path, message });
    }
  }
  return agents;
}

function checkQuestion(findings: Findings, task: Task): void {
  checkCells(findings, task);
  followList(findings, task, "expects", "facts");
  followList(findings, task, "rejects", "misstatements");
  const { expects = [], rejects = [] } = task.fields;
  const isEmpty = [expects, rejects].every((list) => Array.isArray(list) && list.length === 0);
  if (isEmpty && findings.config.api === undefined) {
    const message = `${task.owner} checks nothing. Name a fact in expects or a misstatement in rejects, or declare api.`;
    findings.errors.push({ path: task.path, message });
  }
}

function checkBuild(findings: Findings, task: Task): void {
  followList(findings, task, "requires", "facts");
  for (const { name, path, spec } of checkCells(findings, task)) {
    if (!isProviderName(spec.provider) || providerAbilities[spec.provider].canBuild) continue;
    const builders = Object.entries(providerAbilities).flatMap(([provider, { canBuild }]) =>
      canBuild ? provider : [],
    );
    const message = `${task.owner} names the agent "${name}", but ${spec.provider} cannot edit files. Use a ${listWords(builders, "or")} agent.`;
    findings.errors.push({ path, message });
  }
}

/** Checks that tasks have unique ids, name what is declared, and can run. */
export function checkTasks(findings: Findings): void {
  const { config, errors } = findings;
  const defaults = { fields: asRecord(config.defaults), path: ["defaults"], owner: "defaults" };
  for (const key of ["agents", "contexts"] as const) followList(findings, defaults, key, key);
  const firstUses = new Map<string, YamlPath>();
  for (const section of ["questions", "builds"]) {
    for (const [index, fields] of asList(config[section]).entries()) {
      if (!isRecord(fields)) continue;
      const path = [section, index];
      const id = typeof fields.id === "string" ? fields.id : undefined;
      const owner = id === undefined ? describePath(path) : `${section.slice(0, -1)} "${id}"`;
      (section === "questions" ? checkQuestion : checkBuild)(findings, { fields, path, owner });
      if (id === undefined) continue;
      const firstUse = firstUses.get(id);
      if (firstUse === undefined) firstUses.set(id, path);
      else {
        const message = `duplicate task id "${id}": ${describePath(firstUse)} already has it. Give each task its own.`;
        errors.push({ path: [...path, "id"], message });
      }
    }
  }
  // `questions: []` says that they are yet to be written.
  if (config.questions === undefined && asList(config.builds).length === 0) {
    errors.push({
      path: ["questions"],
      at: "key",
      message: "the file has no task. Add at least one question or build.",
    });
  }
}
