import { InputError, readTextFile } from "@pickled/system/internal";
import {
  CORE_SCHEMA,
  constructFromEvents,
  EVENT_ID,
  type Event,
  FAILSAFE_SCHEMA,
  mergeTag,
  nullCoreTag,
  parseEvents,
  YAMLException,
} from "js-yaml";
import { refuseExpansion, YAML_LIMITS } from "./expansion-limits.ts";
import {
  findOffset,
  indexPlaces,
  type Position,
  positionsIn,
  readEventOffset,
} from "./positions.ts";
import { locatedLine, MAX_LISTED, type YamlDocument } from "./problems.ts";
import { syntaxAdvice } from "./syntax-advice.ts";

export interface ParseYamlOptions {
  text: string;
  /** How messages name the file. */
  label: string;
  /**
   * `text` leaves `1.10` and `true` as typed, for `fitToSchema` to convert where needed. Defaults
   * to `typed`.
   */
  scalars?: "typed" | "text";
}

function construct({ text, label, scalars }: ParseYamlOptions): unknown {
  const refuseAt = (event: Event, reason: string): never => {
    const position = positionsIn(text)(Math.max(readEventOffset(event), 0));
    throw new InputError({ code: "bad-yaml", message: locatedLine(label, position, `${reason}.`) });
  };
  const events = parseEvents(text, { maxDepth: YAML_LIMITS.depth + 4 });
  refuseExpansion(events, text, refuseAt);
  const second = events.findIndex(({ type }, index) => index > 0 && type === EVENT_ID.DOCUMENT);
  const content = second > 0 && events.slice(second).find((event) => readEventOffset(event) >= 0);
  if (content) refuseAt(content, "a second document starts here. Remove the --- above it");
  const schema =
    scalars === "text"
      ? FAILSAFE_SCHEMA.withTags(nullCoreTag, mergeTag)
      : CORE_SCHEMA.withTags(mergeTag);
  return (
    constructFromEvents(events, {
      source: text,
      schema,
      maxTotalMergeKeys: YAML_LIMITS.values,
    })[0] ?? undefined
  );
}

function explain({ reason, mark }: YAMLException, { text, label }: ParseYamlOptions): string {
  const toPosition = positionsIn(text);
  const duplicates =
    reason === "duplicated mapping key" ? indexPlaces(text).duplicates.slice(0, MAX_LISTED) : [];
  if (duplicates.length > 0) {
    const lines = duplicates.map(({ key, first, offset }) => {
      const message = `duplicate key "${key}": it is already on line ${toPosition(first).line}. Rename or remove one.`;
      return locatedLine(label, toPosition(offset), message);
    });
    return lines.join("\n");
  }
  const position = toPosition(mark?.position ?? 0);
  if (reason.includes("maxDepth")) {
    return locatedLine(
      label,
      position,
      `this nests deeper than the limit of ${YAML_LIMITS.depth} levels. Flatten it.`,
    );
  }
  // The parser quotes unknown aliases and tags, and an unquoted password can look like either.
  const cause = reason.replace(/ (".*"|!<.*>)/, "");
  return locatedLine(
    label,
    position,
    `this is not valid YAML: ${cause}. ${syntaxAdvice(text, position.line)}`,
  );
}

/**
 * Parses one document, with anchors and merge keys. Bad syntax, a duplicate key or a limit throws
 * an `InputError`.
 */
export function parseYaml(options: ParseYamlOptions): YamlDocument {
  const { text, label } = options;
  let value: unknown;
  try {
    value = construct(options);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    throw new InputError({ code: "bad-yaml", message: explain(error, options) });
  }
  let root: ReturnType<typeof indexPlaces>["root"] | undefined;
  let toPosition: ((offset: number) => Position) | undefined;
  const locate: YamlDocument["locate"] = (path, at = "value") => {
    root ??= indexPlaces(text).root;
    toPosition ??= positionsIn(text);
    return toPosition(findOffset(root, path, at));
  };
  return { label, text, value, locate };
}

export interface ReadYamlOptions extends Partial<Omit<ParseYamlOptions, "text">> {
  path: string;
  maxBytes?: number;
}

/** Reads and parses a file that a person wrote. */
export async function readYaml(options: ReadYamlOptions): Promise<YamlDocument> {
  const { path, label = path, maxBytes = YAML_LIMITS.bytes, scalars } = options;
  return parseYaml({ text: await readTextFile({ path, label, maxBytes }), label, scalars });
}
