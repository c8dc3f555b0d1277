import picocolors from "picocolors";
import { useColor } from "../output.ts";

export function statusMark(status: "ok" | "warning" | "failed"): string {
  const { green, yellow, red } = picocolors.createColors(useColor());
  return { ok: green("✓"), warning: yellow("⚠"), failed: red("✗") }[status];
}
