import type { CallToolResult, Tool } from "@modelcontextprotocol/sdk/types.js";
import { browsePage } from "@pickled/config/internal";
import { PickledError } from "@pickled/system";
import { countOr, page } from "./source-server.ts";
import { type ToolServer, textResult } from "./tool-server.ts";

const MAX_PAGE_BYTES = 8 * 2 ** 20;
/** The words by which a trial whose every call failed is told to be an outage, and not a miss. */
const OUTAGE_WORDS = "The site is unavailable.";

function describeTool(origins: string): Tool {
  return {
    name: "fetch",
    description: `Fetches a web page of ${origins} as Markdown, from a given line on.`,
    inputSchema: {
      type: "object",
      properties: {
        url: { type: "string", description: "The page's URL." },
        line: { type: "integer", description: "The first line to read. Defaults to 1." },
      },
      required: ["url"],
    },
    annotations: { readOnlyHint: true },
  };
}

/** Pickled's own web tool, for sites that a provider's cannot reach. It opens no other origin. */
export function serveSites(sites: string[], signal: AbortSignal): ToolServer {
  const origins = [...new Set(sites.map((site) => new URL(site).origin))].join(" and ");
  const refusal = textResult(`This tool opens only pages of ${origins}.`, true);

  async function fetchPage({ url, line }: Record<string, unknown>): Promise<CallToolResult> {
    if (typeof url !== "string" || !URL.canParse(url, sites[0])) return refusal;
    const address = Object.assign(new URL(url, sites[0]), { username: "", password: "" });
    const { origin, href } = address;
    const site = sites.find((one) => new URL(one).origin === origin);
    if (site === undefined || !/^https?:/.test(href)) return refusal;
    const source = { kind: "url", id: "", url: site, maxBytes: MAX_PAGE_BYTES } as const;
    try {
      const found = await browsePage({ source, url: href, origin, signal });
      if (new URL(found.url).origin !== origin) return refusal;
      return page(found.url, found.text, countOr(line, 1));
    } catch (error) {
      if (!(error instanceof PickledError)) throw error;
      const isDown = error.detail !== undefined || /login page/.test(error.message);
      return textResult(isDown ? `${OUTAGE_WORDS} ${error.message}` : error.message, true);
    }
  }

  return {
    name: "web",
    kind: "web",
    tools: [describeTool(origins)],
    call: (_tool, input) => fetchPage(input),
    close: async () => undefined,
  };
}
