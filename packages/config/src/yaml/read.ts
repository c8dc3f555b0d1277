import { InputError, readTextFile } from "@pickled/system/internal";
import {
  CORE_SCHEMA,
  constructFromEvents,
  EVENT_ID,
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
  /** `text` leaves `1.10` and `true` as typed, for `fitToSchema` to convert where needed. Defaults to `typed`. */
  scalars?: "typed" | "text";
}

/** A limit of ours, whose reason already says what to do. */
class Refusal extends Error {
  constructor(readonly refused: YAMLException) {
    super(refused.reason);
  }
}

function construct({ text, scalars }: ParseYamlOptions): unknown {
  const events = parseEvents(text, { maxDepth: YAML_LIMITS.depth + 4 });
  try {
    refuseExpansion(text, events);
    const second = events.findIndex(
      (event, index) => index > 0 && event.type === EVENT_ID.DOCUMENT,
    );
    const content =
      second === -1 ? undefined : events.slice(second).find((event) => readEventOffset(event) >= 0);
    if (content)
      YAMLException.throwAt(
        text,
        readEventOffset(content),
        "a second document starts here. Remove the --- above it",
      );
  } catch (error) {
    throw error instanceof YAMLException ? new Refusal(error) : error;
  }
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

function explain(error: YAMLException | Refusal, { text, label }: ParseYamlOptions): string {
  const { reason, mark } = error instanceof Refusal ? error.refused : error;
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
  if (error instanceof Refusal) return locatedLine(label, position, `${reason}.`);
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

/** Parses one document, with anchors and merge keys. Bad syntax, a duplicate key or a limit throws an `InputError`. */
export function parseYaml(options: ParseYamlOptions): YamlDocument {
  const { text, label } = options;
  let value: unknown;
  try {
    value = construct(options);
  } catch (error) {
    if (!(error instanceof YAMLException || error instanceof Refusal)) throw error;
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
