import { delimiter, isAbsolute } from "node:path";
import type { BuildSpec, Project } from "@pickled/config";
import { isSecretName, providerKeyNames } from "@pickled/config/internal";
import type { ProcessSpec } from "@pickled/system/internal";
import { matchWords } from "../match-words.ts";

export type Environment = Record<string, string | undefined>;

const GIT_TRANSPORT = /^GIT_(SSH|SSL|ASKPASS|PROXY|EXEC_PATH)/;
/**
 * What a git hook, a package script or a test runner that started Pickled says about its own
 * project.
 */
const CALLER_STATE = matchWords(`GIT_.* npm_(package|lifecycle)_.* INIT_CWD OLDPWD
  npm_config_(local_prefix|workspace.*|call|package) NODE_TEST_CONTEXT MAKEFLAGS
  PICKLED_(PROJECT_DIR|TEST_LOG)`);
const CREDENTIAL_NAME = matchWords(
  `.*credential.* KUBECONFIG GNUPGHOME DBUS_SESSION_BUS_ADDRESS
  (.*_)?(auth|pat|pass|passphrase|pwd|dsn|cookie|webhook|jwt|askpass|netrc)(_.*)?`,
  "i",
);
/** Settings whose names only sound like a secret's. */
const SETTING_NAME = /^(PWD|COREPACK_INTEGRITY_KEYS)$|MAX_\w*TOKENS$|_SKIP_\w+_AUTH$/;

/** The environment without the user's git settings or any pointer to the caller's project. */
function detach(env: Environment): Environment {
  const kept = Object.entries(env).filter(
    ([name]) => GIT_TRANSPORT.test(name) || !CALLER_STATE.test(name),
  );
  return { ...Object.fromEntries(kept), GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
}

function isCredential(name: string, value = ""): boolean {
  // Nothing can be downloaded without the proxy.
  const holdsPassword =
    /:\/\/[^/\s:@]*:[^/\s@]+@/.test(value) && !/^(https?|all)_proxy$/i.test(name);
  return (
    holdsPassword ||
    ((isSecretName(name) || CREDENTIAL_NAME.test(name)) && !SETTING_NAME.test(name))
  );
}

const keepWhere = (
  env: Environment,
  keeps: (name: string, value?: string) => boolean,
): Environment =>
  Object.fromEntries(Object.entries(env).filter(([name, value]) => keeps(name, value)));

/** The variables that `workspace.passEnv` names, from the environment or `.env`. */
const listPassed = (project: Project, { workspace }: BuildSpec): Environment =>
  keepWhere(
    { ...project.dotenv, ...project.env },
    (name) => workspace.passEnv?.includes(name) === true,
  );

/** What set-up commands see. They are the user's own, and may need a registry's token. */
export function setUpEnvironment(project: Project, build: BuildSpec): Environment {
  const keyNames = providerKeyNames(project);
  const keys = keyNames
    .flatMap((name) => [project.env[name] ?? [], project.dotenv[name] ?? []])
    .flat();
  const isPrivate = (name: string, value = ""): boolean =>
    keyNames.includes(name) ||
    keys.some((key) => key.length >= 8 && value === key) ||
    (project.dotenv[name] === value && name !== "PATH" && name !== "HOME");
  const env = keepWhere(project.env, (name, value) => !isPrivate(name, value));
  // A relative entry would let a file in the workspace stand in for any program.
  const PATH = env.PATH?.split(delimiter).filter(isAbsolute).join(delimiter);
  return { ...detach(env), PATH, ...listPassed(project, build) };
}

interface BuildEnvironment {
  project: Project;
  build: BuildSpec;
  env: Environment;
}

/** What verifier commands see: they run what the agent wrote. */
export function verifierEnvironment({ project, build, env }: BuildEnvironment): Environment {
  return {
    ...keepWhere(env, (name, value) => !isCredential(name, value)),
    ...listPassed(project, build),
  };
}

/** What an agent sees: of the user's credentials, only its login and what the config passes. */
export function agentEnvironment(
  { project, build }: BuildEnvironment,
  spec: ProcessSpec,
): Environment {
  const login = [...providerKeyNames(project), ...(spec.login?.variables ?? [])];
  const keeps = (name: string, value?: string): boolean =>
    login.includes(name) || value !== project.env[name] || !isCredential(name, value);
  return { ...listPassed(project, build), ...keepWhere(detach(spec.env), keeps) };
}
