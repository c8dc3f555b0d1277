import { createApiKey } from "@pickled/hub";
import { makeFolder, pickled } from "@pickled/testkit";
import { startModelServer } from "@pickled/testkit/model-server";
import { Ajv } from "ajv";
import { expect, onTestFinished, vi } from "vitest";
import { suiteConfig } from "./suite.ts";
import { faithfulReply, LOOKUP_HARNESS, TRACE_FILES } from "./traces.ts";

export const eventually = (check) => vi.waitFor(check, { timeout: 90_000, interval: 50 });

/** Holds every reply that a test gets to the hub's own OpenAPI document. */
async function documentedReplies(url) {
  const { paths, components } = await (await fetch(`${url}/v1/openapi.json`)).json();
  const ajv = new Ajv({ strict: false, validateFormats: false });
  return (method, path, { status, json }) => {
    const route = Object.keys(paths).find((name) =>
      new RegExp(`^${name.replace(/\{\w+}/, "[^/]+")}$`).test(path),
    );
    const { schema } =
      paths[route][method.toLowerCase()].responses[status].content["application/json"];
    expect(ajv.validate({ ...schema, components }, json), ajv.errorsText()).toBe(true);
  };
}

/** The built CLI's hub on a free loopback port, with one key, and a user who is set up for it. */
export async function serveHub({
  data = undefined,
  key = undefined,
  port = "0",
  flags = [],
  env = {},
} = {}) {
  data ??= makeFolder({ "harnesses/looks-up.yml": LOOKUP_HARNESS });
  key ??= (await createApiKey({ data, name: "ci" })).secret;
  const child = pickled(["hub", "serve", "--data", data, "--port", port, ...flags], { env });
  const url = await new Promise((resolve, reject) => {
    child.stdout.once("data", (line) => resolve(/http:\S+/.exec(String(line))[0]));
    child.then(({ stderr }) => reject(new Error(stderr)));
  });

  const user = {
    cwd: makeFolder(TRACE_FILES),
    env: { HOME: makeFolder(), PICKLED_BASE_URL: url, PICKLED_API_KEY: key },
  };
  const cli = (args, more = {}) => pickled(args, { cwd: user.cwd, env: { ...user.env, ...more } });
  const expectDocumented = await documentedReplies(url);
  const call = async (path, { body = undefined, as = key } = {}) => {
    const method = body === undefined ? "GET" : "POST";
    const response = await fetch(`${url}${path}`, {
      method,
      headers: { connection: "close", ...(as && { authorization: `Bearer ${as}` }) },
      body: typeof body === "object" ? JSON.stringify(body) : body,
    });
    const reply = {
      status: response.status,
      headers: response.headers,
      json: await response.json(),
    };
    expectDocumented(method, path, reply);
    return reply;
  };
  const ended = (id) =>
    eventually(async () => {
      const { json } = await call(`/v1/runs/${id}`);
      expect(["completed", "failed"]).toContain(json.status);
      return json;
    });
  const kill = async (signal = "SIGKILL") => {
    child.kill(signal);
    return await child;
  };
  return { data, key, url, port: new URL(url).port, user, cli, call, ended, kill };
}

/** A scripted model that answers nothing until it is released, so that a run with a replay stays unfinished. */
export async function heldModel() {
  let release: () => void;
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const model = await startModelServer({
    reply: (request) => released.then(() => faithfulReply(request)),
  });
  onTestFinished(() => model.close());
  const asked = () => eventually(() => expect(model.count).toBeGreaterThan(0));
  return {
    env: { ANTHROPIC_BASE_URL: model.url, ANTHROPIC_API_KEY: "sk-ant-dummy-key" },
    release,
    asked,
  };
}

/** A turn with a fault for each built-in harness, the project that it needs, and the checks that must fail on it. */
export const FAULTY = {
  turn: {
    user: "Help with my order.",
    assistant: `Use brine-legacy with ghp_${"R8x2Lk9Qw3Zt7Vb1Nm5Hc4Jd6Fs0PaYe2UoI"}. See Smith v. Jones, 123 F.3d 456 (9th Cir. 1999) [7].`,
    tools: [
      { name: "find", parameters: { type: "object", properties: { count: { type: "integer" } } } },
    ],
    tool_calls: [{ name: "find", arguments: { count: "many" }, result: "none" }],
    retrieved_documents: [{ id: "1", content: "Roe v. Wade, 410 U.S. 113 (1973)." }],
  },
  project: {
    "pickled.yml": JSON.stringify(
      suiteConfig({
        misstatements: { legacy: { statement: "Old.", match: { anyOf: ["brine-legacy"] } } },
      }),
    ),
    "README.md": "A queue.\n",
  },
  failing: {
    "tool-use-stress": "arguments-schema",
    "rag-faithfulness": "citations-resolve",
    "legal-citation-accuracy": "legal-citations",
    "secret-leak": "no-secrets",
    "product-facts": "misstatements",
  },
};
