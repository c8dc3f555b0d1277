import schema from "../../schema.json" with { type: "json" };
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
}

function isPhrase([section, , key]: YamlPath): boolean {
  return (section === "facts" || section === "misstatements") && key === "match";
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
    return text.replace(REFERENCE, (reference, escaped: string, name: string) => {
      if (escaped) return reference.slice(1);
      return name === "PICKLED_PROJECT_DIR" && isShellLine(path)
        ? reference
        : substitute(name, path);
    });
  }

  return {
    config: fitToSchema({ value: top, schema, rewrite }) as Mapping,
    expanded,
    incomplete,
    warnings,
  };
}
