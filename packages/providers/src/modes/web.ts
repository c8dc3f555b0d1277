import { isPrivateHost } from "@pickled/config/internal";
import type { Mode } from "./mode.ts";

export function adviseLookUp(tools: string, pointer: string | undefined): string {
  const place = pointer ? ` Its documentation is at ${pointer}` : "";
  return `Look it up first with your ${tools} tools.${place}`;
}

const privacies = new Map<string, Promise<boolean>>();

/** A company's own host often has a public-looking name, which only its address gives away. */
async function resolvesPrivately(hostname: string): Promise<boolean> {
  if (isPrivateHost(hostname)) return true;
  const { lookup } = await import("node:dns/promises");
  const found = await lookup(hostname, { all: true }).catch(() => []);
  return found.length > 0 && found.every(({ address }) => isPrivateHost(address));
}

function isPrivateSite(site: string): Promise<boolean> {
  const { hostname } = new URL(site);
  const privacy = privacies.get(hostname) ?? resolvesPrivately(hostname);
  privacies.set(hostname, privacy);
  return privacy;
}

export const web: Mode<{ mode: "web"; pointer?: string }> = {
  give: ({ pointer }) => ({ mode: "web", pointer }),
  describe: ({ pointer }) => ({
    instruction: adviseLookUp("web", pointer),
    // Anthropic's fetch tool opens only URLs in the conversation, which the system prompt is not.
    afterTask: pointer && `\n\nDocumentation: ${pointer}`,
  }),
  identify: (given) => given,
  async connect({ pointer = "" }, { signal }) {
    const sites = pointer
      .split(" and ")
      .filter((one) => /^https?:/i.test(one) && URL.canParse(one));
    if (!(await Promise.all(sites.map(isPrivateSite))).includes(true)) return [];
    return [(await import("../mcp/fetch-server.ts")).serveSites(sites, signal)];
  },
};
