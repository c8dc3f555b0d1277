import { makeFolder } from "@pickled/testkit";
import fc from "fast-check";
import { dump } from "js-yaml";
import { loadProject } from "../src/index.ts";

export const question = {
  id: "setup",
  question: "How?",
  agents: ["api"],
  contexts: ["blind"],
  expects: ["install"],
};

export const build = {
  id: "retry",
  goal: "Add retries.",
  agents: ["coder"],
  contexts: ["blind"],
  workspace: { path: "./fixture" },
  verifier: { failToPass: [{ run: "npm test" }] },
};

export const base = {
  schemaVersion: 2,
  product: { name: "kiln", description: "A build cache" },
  sources: { readme: { path: "./README.md" } },
  agents: {
    api: { provider: "anthropic", model: "m" },
    coder: { provider: "claude-code", model: "m" },
  },
  contexts: { blind: { mode: "memory" } },
  facts: { install: { statement: "Installs from npm.", match: { allOf: ["npm i kiln"] } } },
  questions: [question],
};

/** `config` is a whole file's text, or top-level keys that replace the base's. */
export function load(config, { env = {}, files = {} } = {}) {
  const text =
    typeof config === "string" ? config : dump({ ...base, ...config }, { skipInvalid: true });
  return loadProject({ path: makeFolder({ "pickled.yml": text, ...files }), env });
}

export async function failure(promise) {
  const error = await promise.then(
    () => undefined,
    (thrown) => thrown,
  );
  if (error?.name !== "InputError") throw new Error(`Expected an InputError, got ${error?.stack}`);
  return error;
}

export const refusal = async (config, options) => (await failure(load(config, options))).message;

export const SMALL = `schemaVersion: 2
product: { name: kiln, description: Un cache très rapide 缓存 }
agents:
  search: { provider: keyword }
contexts:
  blind: { mode: memory }
facts:
  install: { statement: Installs., match: { allOf: [kiln] } }
questions:
  - id: setup
    question: |
      How do I
      start?
    agents: [search]
    contexts: [blind]
    expects: [install]
`;

function pathsIn(value) {
  if (typeof value !== "object") return [];
  return Object.keys(value).flatMap((key) => [
    [key],
    ...pathsIn(value[key]).map((rest) => [key, ...rest]),
  ]);
}

/** Copies of a config, each with one of its values replaced by junk. */
export function damaged(sound) {
  return fc
    .tuple(fc.constantFrom(...pathsIn(sound)), fc.jsonValue({ maxDepth: 2 }))
    .map(([path, junk]) => {
      const config = structuredClone(sound);
      path.slice(0, -1).reduce((value, key) => value[key], config)[path.at(-1)] = junk;
      return config;
    });
}
