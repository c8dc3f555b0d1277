import type { Project } from "@pickled/config";
import { providerKeyNames } from "@pickled/config/internal";

export type Environment = Record<string, string | undefined>;

/**
 * These name the user's project or repository, or a provider's address, which is set afresh for
 * each agent.
 */
const LEFT_OUT =
  /^(PWD|OLDPWD|INIT_CWD|npm_(package|lifecycle|config_local).*|GIT_(DIR|WORK_TREE|INDEX_FILE)|PICKLED_(?!PROCESS_).*|(ANTHROPIC|OPENAI)_BASE_URL)$/;

/**
 * The real environment, without any provider's key. An agent CLI needs the rest for proxies, clouds
 * and tools.
 */
export function cliEnvironment(
  project: Project,
  isLeftOut: (name: string) => boolean,
): Environment {
  const keys = providerKeyNames(project);
  const kept = Object.entries(project.env).filter(
    ([name]) => !keys.includes(name) && !LEFT_OUT.test(name) && !isLeftOut(name),
  );
  // The MCP relay is on loopback, where a proxy cannot reach it.
  const direct = [project.env.NO_PROXY ?? project.env.no_proxy, "127.0.0.1"]
    .filter(Boolean)
    .join(",");
  return { ...Object.fromEntries(kept), NO_PROXY: direct, no_proxy: direct };
}
