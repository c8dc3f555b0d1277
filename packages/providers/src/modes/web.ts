import type { Mode } from "./mode.ts";

export function adviseLookUp(tools: string, pointer: string | undefined): string {
  const place = pointer ? ` Its documentation is at ${pointer}` : "";
  return `Look it up first with your ${tools} tools.${place}`;
}

export const web: Mode<{ mode: "web"; pointer?: string }> = {
  give: ({ pointer }) => ({ mode: "web", pointer }),
  describe: ({ pointer }) => ({
    instruction: adviseLookUp("web", pointer),
    // Anthropic's fetch tool opens only URLs in the conversation, which the system prompt is not.
    afterTask: pointer && `\n\nDocumentation: ${pointer}`,
  }),
  identify: (given) => given,
};
