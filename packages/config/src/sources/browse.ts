import type { Page, PageRequest } from "./page.ts";

/** One page of a site, with its links, for an agent that browses it. */
export async function browsePage(request: PageRequest): Promise<Page> {
  return (await import("./page.ts")).fetchPage({ ...request, keepsLinks: true });
}
