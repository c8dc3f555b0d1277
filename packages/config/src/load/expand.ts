import schema from "../../schema.json" with { type: "json" };
import type { Project } from "../types.ts";
import { lookupVariable, type Variables } from "../variables.ts";
import { fitToSchema } from "../yaml/fit-to-schema.ts";
import type { Problem } from "../yaml/problems.ts";
import { describePath, type Mapping, type YamlPath } from "../yaml/values.ts";

const REFERENCE = /\$(\$?)\{([A-Z_][A-Z0-9_]*)\}/g;

export interface Expansion {
  config: Mapping;
  /** The variables that were put in, with their values. */
  expanded: Map<string, string>;
  /** The places, as `describePath` words them, that lack a variable and must load all the same. */
  incomplete: Set<string>;
  warnings: Problem[];
  writtenUrls: Project["writtenUrls"];
}

function isPhrase([section, , ...keys]: YamlPath): boolean {
  return /^(facts|misstatements|questions|builds)$/.test(String(section)) && keys.includes("match");
}

/** Whether this text is asked or scored, so that a change in it changes what a run measures. */
function isMeasured(path: YamlPath): boolean {
  const [section, , key] = path;
  const isTaskText =
    section === "questions" ? key === "question" || key === "examples" : key === "goal";
  return isPhrase(path) || (isTaskText && (section === "questions" || section === "builds"));
}

function isShellLine([section, , block, key, , field]: YamlPath): boolean {
  return (
    section === "builds" &&
    (block === "workspace" ? key === "setup" : field === "run" || field === "name")
  );
}

/** Replaces `${NAME}` in every text, and makes numbers where the schema has them. */
export function expandVariables(top: Mapping, variables: Variables): Expansion {
  const expanded = new Map<string, string>();
  const incomplete = new Set<string>();
  const writtenUrls = new Map<string, string>();
  const unset = new Set<string>();
  const warnings: Problem[] = [];

  function substitute(name: string, path: YamlPath): string {
    const value = lookupVariable(variables, name)?.value;
    const advice = `For the literal text, write $\${${name}}.`;
    if (value === undefined) {
      if (!isPhrase(path)) incomplete.add(describePath(path));
      const message = `\${${name}} is not set, so it reads as empty. Set it in the environment or in .env. ${advice}`;
      if (!unset.has(name) || isMeasured(path)) warnings.push({ path: [...path], message });
      unset.add(name);
      return "";
    }
    if (isMeasured(path)) {
      const message = `\${${name}} in ${describePath(path)} is replaced by its value, which may differ between machines.`;
      warnings.push({ path: [...path], message: `${message} ${advice}` });
    }
    expanded.set(name, value);
    return value;
  }

  function rewrite(text: string, path: YamlPath): string {
    if (!text.includes("${")) return text;
    const isUrl = path[0] === "sources" && path[2] === "url";
    const result = text.replace(REFERENCE, (reference, escaped: string, name: string) => {
      if (escaped) return reference.slice(1);
      if (name === "PICKLED_PROJECT_DIR" && isShellLine(path)) return reference;
      const value = substitute(name, path);
      // Followed pages start with the same variables. A short value could be anything.
      if (isUrl && value.length >= 8) writtenUrls.set(value, reference);
      return value;
    });
    if (isUrl && result.includes("://")) writtenUrls.set(result, text);
    return result;
  }

  return {
    config: fitToSchema({ value: top, schema, rewrite }) as Mapping,
    expanded,
    incomplete,
    warnings,
    writtenUrls: [...writtenUrls].sort(([left], [right]) => right.length - left.length),
  };
}
