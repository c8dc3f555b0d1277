import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import type { Project } from "@pickled/config";
import { providerKeyNames } from "@pickled/config/internal";

export type Environment = Record<string, string | undefined>;

const GIT_TRANSPORT = /^GIT_(SSH|SSL|ASKPASS|PROXY|EXEC_PATH)/;
/** What a git hook, a package script or a test runner that started Pickled says about its own project. */
const CALLER_STATE =
  /^(GIT_|npm_(package_|lifecycle_|config_(local_prefix|workspace|call$|package$))|(INIT_CWD|OLDPWD|NODE_TEST_CONTEXT|MAKEFLAGS)$)/;

/** The environment without the user's git settings or any pointer to the caller's project. */
export function detachedEnvironment(env: Environment): Environment {
  const kept = Object.entries(env).filter(
    ([name]) => GIT_TRANSPORT.test(name) || !CALLER_STATE.test(name),
  );
  return { ...Object.fromEntries(kept), GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
}

/** What set-up and verifier commands see. */
export function commandEnvironment(project: Project): Environment {
  const keyNames = providerKeyNames(project);
  const keys = keyNames
    .flatMap((name) => [project.env[name], project.dotenv[name]])
    .filter((key) => key !== undefined);
  const isPrivate = (name: string, value: string): boolean =>
    keyNames.includes(name) ||
    keys.some((key) => key.length >= 8 && value === key) ||
    (project.dotenv[name] === value && name !== "PATH" && name !== "HOME");
  const env = Object.fromEntries(
    Object.entries(project.env).filter(([name, value]) => !isPrivate(name, value ?? "")),
  );
  const hasNpmConfig =
    env.npm_config_userconfig ??
    env.NPM_CONFIG_USERCONFIG ??
    existsSync(join(env.HOME ?? "", ".npmrc"));
  return {
    ...detachedEnvironment(env),
    // A relative entry would let a file in the workspace stand in for any program.
    PATH: env.PATH?.split(delimiter).filter(isAbsolute).join(delimiter),
    // An agent could otherwise create ~/.npmrc and choose the shell that runs `npm test`.
    ...(hasNpmConfig ? {} : { npm_config_userconfig: "/dev/null/npmrc" }),
    PICKLED_PROJECT_DIR: project.dir,
  };
}
