import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { loadProject } from "@pickled/config";
import type { GraderOptions } from "@pickled/harness";
import * as z from "zod";
import { answer } from "../answer.ts";

const path = z
  .string()
  .optional()
  .describe("The project's folder. Defaults to the one that the server runs in");

export function addProjectTools(server: McpServer, { project = ".", env }: GraderOptions): void {
  const annotations = { readOnlyHint: true, openWorldHint: false };

  server.registerTool(
    "pickled_test",
    {
      description:
        "Check pickled.yml for free: its examples score as they should, the docs state each " +
        "expected fact, and no source asserts a misstatement. Use it after editing docs.",
      inputSchema: z.strictObject({
        path,
        tasks: z.array(z.string()).optional().describe("Question ids. Defaults to all"),
        strict: z.boolean().optional().describe("Make a warning fail the test"),
      }),
      annotations,
    },
    ({ path = project, tasks, strict }) =>
      answer(async () => {
        const { testProject } = await import("@pickled/runner");
        return testProject({ project: await loadProject({ path, env }), tasks, strict });
      }),
  );

  server.registerTool(
    "pickled_audit",
    {
      description:
        "Scan AGENTS.md, CLAUDE.md, SKILL.md, llms.txt and other agent-facing files for dead " +
        "links, paths and commands, for free. Use it after editing them or moving files.",
      inputSchema: z.strictObject({ path }),
      annotations,
    },
    ({ path = project }, { signal }) =>
      answer(async () => {
        const { auditProject } = await import("@pickled/audit");
        return auditProject({ path, env, signal });
      }),
  );
}
