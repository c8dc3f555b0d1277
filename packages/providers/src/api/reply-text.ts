import { isRecord } from "@pickled/system/internal";

/** A chat message's content. Some servers send a list of parts, with reasoning in parts of other types. */
export function contentText(content: unknown): string | undefined {
  if (!Array.isArray(content))
    return typeof content === "string" ? content : content ? undefined : "";
  if (!content.every(isRecord)) return undefined;
  return content.map(({ type, text }) => (type === "text" ? text : "")).join("");
}

/** Refuses a body that is no model's reply, and quotes it: a gateway's own error is often in there. */
export function refuseBody(body: unknown): never {
  throw new Error(JSON.stringify(body ?? null).slice(0, 2000));
}
