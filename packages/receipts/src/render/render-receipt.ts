import { printableJson } from "@pickled/system/internal";
import { gateOf } from "../gate.ts";
import { measureVersus } from "../head-to-head.ts";
import { explainFixes } from "../report/fixes.ts";
import { safeReceipt } from "../safe.ts";
import type { Receipt } from "../types.ts";

/** The list may grow. */
export type ReportFormat = "terminal" | "markdown" | "json" | "junit" | "html";

/** What to render, and how. */
export interface RenderOptions {
  receipt: Receipt;
  /** Defaults to `terminal`. */
  format?: ReportFormat;
  /** Keeps the evidence that the receipt holds. Without it, the text is CI-safe. */
  verbose?: boolean;
  /** Measures lift over this context, whatever the run measured it over. */
  versus?: string;
  /** For `terminal`. */
  color?: boolean;
  /** For `markdown`, which drops passing rows first. Defaults to 32,000, or 500,000 if verbose. */
  maxBytes?: number;
}

/** A receipt as text that ends in a line feed. */
export async function renderReceipt(options: RenderOptions): Promise<string> {
  const { format = "terminal", verbose = false, color = false, maxBytes } = options;
  const { receipt: saved, versus } = options;
  const whole = versus === undefined ? saved : measureVersus(saved, versus);
  const receipt = verbose ? whole : safeReceipt(whole);
  switch (format) {
    case "json":
      return printableJson({
        ...receipt,
        gate: gateOf(receipt),
        fixes: receipt.fixes && explainFixes(receipt),
      });
    case "terminal":
      return (await import("./terminal.ts")).renderTerminal({ receipt, verbose }, color);
    case "markdown":
      return (await import("./markdown.ts")).renderMarkdown({ receipt, verbose }, maxBytes);
    case "junit":
      return (await import("./junit.ts")).renderJunit(receipt, { verbose });
    case "html":
      return (await import("./html/page.ts")).renderHtml(receipt, { verbose });
  }
}
