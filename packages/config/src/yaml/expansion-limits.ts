import { formatBytes, groupDigits } from "@pickled/system/internal";
import { EVENT_ID, type Event } from "js-yaml";

/** The limits of one YAML file. All but `bytes` count what aliases expand to. */
export const YAML_LIMITS = {
  bytes: 8 * 2 ** 20,
  depth: 64,
  values: 1_000_000,
  characters: 32 * 2 ** 20,
} as const;

interface Size {
  values: number;
  characters: number;
  depth: number;
  isOpen: boolean;
}

/**
 * Refuses a document that would be huge or endless once its aliases were followed, without
 * following them.
 */
export function refuseExpansion(
  events: Event[],
  text: string,
  refuseAt: (event: Event, reason: string) => never,
): void {
  const anchors = new Map<string, Size>();
  const open: Size[] = [];
  let values = 0;
  let characters = 0;

  for (const event of events) {
    const refuse = (reason: string): never => refuseAt(event, reason);
    let size: Size | undefined;
    if (event.type === EVENT_ID.POP) {
      size = open.pop();
      if (size) size.isOpen = false;
    } else {
      const anchor = "anchorStart" in event ? text.slice(event.anchorStart, event.anchorEnd) : "";
      if (event.type === EVENT_ID.ALIAS) {
        size = anchors.get(anchor);
        if (size?.isOpen) refuse("this alias is inside the value that it names. Remove it");
      } else {
        const isScalar = event.type === EVENT_ID.SCALAR;
        size = {
          values: 1,
          characters: isScalar ? event.valueEnd - event.valueStart : 0,
          depth: 0,
          isOpen: !isScalar,
        };
        if (anchor !== "") anchors.set(anchor, size);
      }
      if (size === undefined) continue;
      values += size.values;
      characters += size.characters;
      if (values > YAML_LIMITS.values || characters > YAML_LIMITS.characters) {
        const limits = `${groupDigits(YAML_LIMITS.values)} values or ${formatBytes(YAML_LIMITS.characters)} of text`;
        refuse(
          `with its aliases expanded, the file passes the limit of ${limits}. Use fewer aliases, or split it`,
        );
      }
      if (open.length + size.depth > YAML_LIMITS.depth + 1) {
        refuse(`this nests deeper than the limit of ${YAML_LIMITS.depth} levels. Flatten it`);
      }
      if (size.isOpen) open.push(size);
    }
    const parent = open.at(-1);
    if (size && parent && !size.isOpen) {
      parent.values += size.values;
      parent.characters += size.characters;
      parent.depth = Math.max(parent.depth, size.depth + 1);
    }
  }
}
