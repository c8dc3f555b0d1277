import { basename, posix } from "node:path";
import type { Api } from "@pickled/api";
import { type AuditSettings, type Config, loadProject, type Project } from "@pickled/config";
import { collectSecrets, findConfigFile } from "@pickled/config/internal";
import { didYouMean, InputError } from "@pickled/system/internal";
import { Minimatch } from "minimatch";
import { RULES } from "./rules.ts";
import type { Fault } from "./types.ts";

export interface Settings {
  budgets: AuditSettings["budgets"];
  misstatements: Config["misstatements"];
  /** Takes a path from the audited folder. */
  ignoresFile(path: string): boolean;
  ignoresFault(fault: Fault): boolean;
  /** Why the config was not applied. Its `file` is a path from the audited folder. */
  faults: Fault[];
  secrets: string[];
  api?: Api;
}

/**
 * As in .gitignore, a pattern with no slash applies at any depth, and a folder stands for all that
 * it holds.
 */
function compileGlobs(globs: string[]): (path: string) => boolean {
  const bare = (path: string): string => posix.normalize(path).replace(/\/$/, "");
  const matchers = globs
    .map((glob) =>
      bare(glob).includes("/") || glob.startsWith("./") ? bare(glob) : `**/${bare(glob)}`,
    )
    .flatMap((glob) => [glob, `${glob}/**`])
    .map((glob) => new Minimatch(glob, { dot: true, nocomment: true, nonegate: true }));
  return (path) => globs.includes(path) || matchers.some((matcher) => matcher.match(bare(path)));
}

function toSettings(
  { audit, misstatements }: Pick<Config, "audit" | "misstatements">,
  secrets: string[],
): Settings {
  const ignoresRef = compileGlobs(audit.ignoreRefs);
  return {
    budgets: audit.budgets,
    misstatements,
    secrets,
    faults: [],
    ignoresFile: compileGlobs(audit.ignore),
    ignoresFault: ({ rule, ref }) =>
      audit.ignoreRules.includes(rule) || (ref !== undefined && ignoresRef(ref)),
  };
}

async function addApi(settings: Settings, { config, dir, file }: Project): Promise<Settings> {
  if (!config.api) return settings;
  const { openApi } = await import("@pickled/api");
  try {
    return { ...settings, api: await openApi({ dir, ...config.api }) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const message = `The audit went on without the API check: ${error.message}`;
    return {
      ...settings,
      faults: [{ rule: "unusable-config", file: basename(file), line: 1, message }],
    };
  }
}

/**
 * A config that does not load is a finding and no obstacle: the audit is for repositories that are
 * not ready yet.
 */
export async function loadSettings(
  path: string,
  env: Record<string, string | undefined>,
): Promise<Settings> {
  const audit = { ignore: [], ignoreRules: [], ignoreRefs: [], budgets: {} };
  const { secrets } = await collectSecrets({}, { env, dotenv: {} }, new Map());
  const none = toSettings({ audit, misstatements: {} }, secrets);
  const file = findConfigFile(path);
  if (file === undefined) return none;
  const project = await loadProject({ path: file, env }).catch((error: unknown) => {
    if (error instanceof InputError) return error;
    throw error;
  });
  if (project instanceof InputError) {
    const [, line = "1", reason] = /^(?:\S+:(\d+):\d+\s+)?(.*)/.exec(project.message) ?? [];
    const message = `The config does not load, so the audit went on without it: ${reason}`;
    const place = { file: basename(file), line: Number(line) };
    return { ...none, faults: [{ rule: "unusable-config", ...place, message }] };
  }
  const rules = Object.keys(RULES);
  const unknown = project.config.audit.ignoreRules.find((rule) => !rules.includes(rule));
  if (unknown === undefined) return addApi(toSettings(project.config, project.secrets), project);
  const advice = didYouMean(unknown, rules) || ` The rules are ${rules.join(", ")}.`;
  const problem = `audit.ignoreRules names "${unknown}", which is no rule.`;
  throw new InputError({ code: "bad-config", message: `${basename(file)}: ${problem}${advice}` });
}
