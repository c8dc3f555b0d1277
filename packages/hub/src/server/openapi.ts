type Json = Record<string, unknown>;

const text = { type: "string" };
const time = { type: "string", format: "date-time" };
const ref = (name: string): Json => ({ $ref: `#/components/schemas/${name}` });
const list = (items: Json): Json => ({ type: "array", items });
const object = (required: Json, optional: Json = {}): Json => ({
  type: "object",
  required: Object.keys(required),
  properties: { ...required, ...optional },
});
const json = (schema: Json): Json => ({ "application/json": { schema } });
const reply = (description: string, schema: Json): Json => ({ description, content: json(schema) });
const refusal = (description: string): Json => reply(description, ref("Error"));
const pathParameter = (name: string): Json[] => [
  { name, in: "path", required: true, schema: text },
];

const open = (operationId: string, summary: string, schema: Json, more: Json = {}): Json => ({
  operationId,
  summary,
  responses: { 200: reply(summary, schema), ...more },
});

const keyed = (operationId: string, summary: string, responses: Json): Json => ({
  operationId,
  summary,
  security: [{ bearer: [] }],
  responses: { ...responses, 401: refusal("The key is missing, unknown or revoked") },
});

const status = { enum: ["queued", "running", "completed", "failed"] };
const fault = object({ code: text, message: text });

const schemas = {
  Error: object({ error: fault }),
  Harness: object({
    slug: text,
    description: text,
    version: text,
    required_trace: object({
      min_messages: { type: "integer" },
      roles: list(text),
      tool_calls: { type: "boolean" },
      retrieved_documents: { type: "boolean" },
    }),
    checks: list(object({ id: text, check: text, options: { type: "object" } })),
    origin: text,
    definition: { ...text, description: "The YAML text, which a manifest binds as harness.yml" },
  }),
  Report: object(
    {
      harness: text,
      passed: { type: "boolean" },
      checks: list(
        object({
          id: text,
          status: { enum: ["pass", "fail", "skipped"] },
          evidence: list(object({ reason: text })),
        }),
      ),
    },
    {
      replay: object({
        verdict: { enum: ["consistent", "diverged", "unavailable"] },
        model: text,
        reason: text,
      }),
    },
  ),
  Manifest: {
    description:
      "A DSSE envelope around an in-toto statement that binds report.json, trace.json and " +
      "harness.yml",
    ...object({
      payloadType: text,
      payload: text,
      signatures: list(object({ keyid: text, sig: text })),
    }),
  },
  Run: {
    description:
      "A completed run has a report, a manifest and a definition. " +
      "A failed run has an error and no verdict.",
    ...object(
      { id: text, status, harness: text },
      { report: ref("Report"), manifest: ref("Manifest"), definition: text, error: fault },
    ),
  },
  RunRequest: {
    ...object(
      {
        harness: text,
        trace: {
          type: ["object", "array"],
          description: "A trace, in any format that Pickled reads",
        },
      },
      { replay: { type: "boolean", default: false } },
    ),
    additionalProperties: false,
  },
};

const submitRun = {
  ...keyed("submitRun", "Grade a trace", {
    202: {
      ...reply("The run is on disk and will be graded", ref("Run")),
      headers: { Location: { schema: text } },
    },
    400: refusal("The body is not a run request"),
    404: refusal("No harness has that slug"),
    413: refusal("The body is past the size limit"),
    422: refusal("The trace has the wrong shape for this harness"),
    429: {
      ...refusal("The key's rate limit is reached, or the queue is full"),
      headers: { "Retry-After": { description: "Seconds to wait", schema: { type: "integer" } } },
    },
    507: refusal("The hub's disk is full, and the run was not accepted"),
  }),
  requestBody: { required: true, content: json(ref("RunRequest")) },
};

const listRuns = {
  ...keyed("listRuns", "This key's runs, newest first", {
    200: reply(
      "One page of them, and how many there are",
      object({
        runs: list(
          object(
            { id: text, status, harness: text, updatedAt: time },
            { passed: { type: "boolean" } },
          ),
        ),
        total: { type: "integer" },
      }),
    ),
    400: refusal("The limit or the offset is out of range"),
  }),
  parameters: [
    {
      name: "limit",
      in: "query",
      schema: { type: "integer", minimum: 1, maximum: 1000, default: 50 },
    },
    { name: "offset", in: "query", schema: { type: "integer", minimum: 0, default: 0 } },
  ],
};

const paths = {
  "/healthz": {
    get: open("getHealth", "The hub is up", object({ status: { const: "ok" }, version: text })),
  },
  "/v1/openapi.json": { get: open("getOpenApi", "This document", { type: "object" }) },
  "/v1/public-key": {
    get: open(
      "getPublicKey",
      "The key that signs manifests, as PEM",
      object({ algorithm: { const: "Ed25519" }, keyId: text, publicKey: text }),
    ),
  },
  "/v1/harnesses": {
    get: open("listHarnesses", "The catalog", object({ harnesses: list(ref("Harness")) })),
  },
  "/v1/harnesses/{slug}": {
    parameters: pathParameter("slug"),
    get: open("getHarness", "One harness", ref("Harness"), {
      404: refusal("No harness has that slug"),
    }),
  },
  "/v1/me": {
    get: keyed("getMe", "Check a key", {
      200: reply("The key is live", object({ id: text, name: text, createdAt: time })),
    }),
  },
  "/v1/runs": { post: submitRun, get: listRuns },
  "/v1/runs/{id}": {
    parameters: pathParameter("id"),
    get: keyed("getRun", "A run's status, then its result", {
      200: reply("The run", ref("Run")),
      404: refusal("This key has made no run with that id"),
    }),
  },
};

export function openApiDocument(version: string): Json {
  return {
    openapi: "3.1.0",
    info: {
      title: "Pickled hub",
      version,
      description: "Grades agent traces, and signs the results.",
    },
    paths,
    components: { schemas, securitySchemes: { bearer: { type: "http", scheme: "bearer" } } },
  };
}
