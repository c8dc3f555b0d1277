import { formatBytes, InputError } from "@pickled/system/internal";
import schema from "../../schema.json" with { type: "json" };

export function tooLarge(subject: string, maxBytes: number): InputError {
  const canRaise = maxBytes < schema.definitions.source.properties.maxBytes.maximum;
  const advice = canRaise
    ? "Raise its maxBytes, or use a smaller source."
    : "Use a smaller source.";
  const message = `${subject} is larger than its maxBytes of ${formatBytes(maxBytes)}. ${advice}`;
  return new InputError({ code: "too-large", message });
}
