import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { Grader } from "@pickled/harness";
import { PickledError } from "@pickled/system";
import * as z from "zod";
import { type Answer, answer } from "../answer.ts";
import type { TraceBuffer } from "../buffer.ts";

function sayBufferIsKept(error: unknown): never {
  if (error instanceof PickledError) error.message += "\nThe buffer was kept.";
  throw error;
}

export function addGradeTools(
  server: McpServer,
  buffer: TraceBuffer,
  inTurn: Answer,
  grader: Grader,
): void {
  const gradeBuffer = async (
    slug: string,
    signal: AbortSignal,
    replay?: boolean,
  ): Promise<object> => {
    const grading = await grader.prepare({ slug, replay, signal });
    const { report, attestation } = await grading.grade({ trace: buffer.trace, signal });
    // A client that has given up never sees the report, so it must be able to ask again.
    signal.throwIfAborted();
    buffer.clear();
    return attestation
      ? { ...report, runId: attestation.runId, manifest: attestation.manifest }
      : report;
  };

  server.registerTool(
    "pickled_run_harness",
    {
      description:
        "Grade the recorded trace with a harness. The checks are deterministic. The buffer " +
        "is cleared once a report exists, passed or not; a refusal keeps it, and says what " +
        "is missing.",
      inputSchema: z.strictObject({
        slug: z.string().describe("A harness from pickled_list_harnesses"),
        replay: z
          .boolean()
          .optional()
          .describe(
            "Also send the conversation to a pinned model and compare. " +
              "It costs money, and never changes pass or fail",
          ),
      }),
    },
    ({ slug, replay }, { signal }) =>
      inTurn(() => gradeBuffer(slug, signal, replay).catch(sayBufferIsKept)),
  );

  server.registerTool(
    "pickled_list_harnesses",
    {
      description:
        "List the harnesses, each with the shape of trace that it requires and its checks.",
      inputSchema: z.strictObject({}),
      annotations: { readOnlyHint: true },
    },
    (_input, { signal }) =>
      answer(async () => ({
        harnesses: (await grader.list({ signal })).map(
          ({ slug, description, version, required_trace, checks }) => ({
            slug,
            description,
            version,
            required_trace,
            checks: checks.map(({ id }) => id),
          }),
        ),
      })),
  );
}
