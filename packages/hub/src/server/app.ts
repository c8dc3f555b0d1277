import { type Catalog, findHarness } from "@pickled/harness";
import type { PublicKey } from "@pickled/receipts/signing";
import {
  formatBytes,
  getMessage,
  InputError,
  PickledError,
  readLimited,
} from "@pickled/system/internal";
import { type Context, Hono } from "hono";
import { createMiddleware } from "hono/factory";
import type { ContentfulStatusCode as Status } from "hono/utils/http-status";
import { type ApiKey, authenticate } from "./api-keys.ts";
import { ownFault } from "./data-folder.ts";
import type { HubLimits } from "./limits.ts";
import { openApiDocument } from "./openapi.ts";
import { RateLimit } from "./rate-limit.ts";
import type { RunQueue } from "./run-queue.ts";

interface AppParts {
  data: string;
  catalog: Catalog;
  publicKey: PublicKey;
  queue: RunQueue;
  limits: HubLimits;
  version: string;
  log: (line: string) => void;
}

type Keyed = { Variables: { key: ApiKey } };

const STATUS_OF_CODE: Record<string, Status> = {
  "bad-request": 400,
  "unknown-harness": 404,
  "too-large": 413,
};
const JSON_TYPE = { "content-type": "application/json" };

function refuse(context: Context, status: Status, code: string, message: string): Response {
  return context.json({ error: { code, message } }, status);
}

function askToWait(context: Context, seconds: number, code: string, why: string): Response {
  context.header("Retry-After", String(seconds));
  return refuse(context, 429, code, `${why} Try again in ${seconds} s.`);
}

/**
 * Hono's `bodyLimit` fails on a chunked body, unless the Node adapter may replace the global
 * `Request`.
 */
async function readBody({ headers, body }: Request, maxBytes: number): Promise<Uint8Array> {
  const message =
    `The request is larger than the hub's limit of ${formatBytes(maxBytes)}. ` +
    "Send a shorter trace, or raise the hub's --max-bytes.";
  const tooLarge = new InputError({ code: "too-large", message });
  if (Number(headers.get("content-length")) > maxBytes) throw tooLarge;
  if (!body) return new Uint8Array();
  // Cancelling the stream would close the connection before the 413 is sent.
  return readLimited(body.values({ preventCancel: true }), maxBytes, "The request").catch(
    (error: unknown) => Promise.reject(error instanceof InputError ? tooLarge : error),
  );
}

export function createApp(parts: AppParts): Hono<Keyed> {
  const { data, catalog, publicKey, queue, limits, version, log } = parts;
  const app = new Hono<Keyed>();
  const rate = new RateLimit(limits.runsPerMinute);

  const needKey = createMiddleware<Keyed>(async (context, next) => {
    const secret = /^Bearer +(\S+)$/i.exec(context.req.header("authorization") ?? "")?.[1];
    const key = secret === undefined ? undefined : await authenticate(data, secret).catch(ownFault);
    if (!key) {
      context.header("WWW-Authenticate", "Bearer");
      const message =
        'The key is missing, unknown or revoked. Send one as "Authorization: Bearer <key>".';
      return refuse(context, 401, "bad-api-key", message);
    }
    context.set("key", key);
    await next();
  });

  const throttle = createMiddleware<Keyed>(async (context, next) => {
    if (queue.size >= limits.maxQueue)
      return askToWait(context, 1, "queue-full", "The hub's queue is full.");
    const wait = rate.take(context.var.key.id);
    const why = `A key may send ${limits.runsPerMinute} runs a minute.`;
    if (wait > 0) return askToWait(context, wait, "rate-limit", why);
    await next();
  });

  app.get("/healthz", (context) => context.json({ status: "ok", version }));
  app.get("/v1/openapi.json", (context) => context.json(openApiDocument(version)));
  app.get("/v1/public-key", (context) =>
    context.json({ algorithm: "Ed25519", keyId: publicKey.id, publicKey: publicKey.pem }),
  );
  app.get("/v1/harnesses", (context) => context.json({ harnesses: catalog }));
  app.get("/v1/harnesses/:slug", (context) =>
    context.json(findHarness({ catalog, slug: context.req.param("slug") })),
  );
  app.get("/v1/me", needKey, (context) => context.json(context.var.key));

  app.post("/v1/runs", needKey, throttle, async (context) => {
    const body = await readBody(context.req.raw, limits.maxBytes);
    const { id, harness } = await queue.submit(context.var.key, body);
    context.header("Location", `/v1/runs/${id}`);
    return context.json({ id, status: "queued", harness }, 202);
  });

  app.get("/v1/runs", needKey, async (context) => {
    const { offset = "0", limit = "50" } = context.req.query();
    if (!/^\d{1,9}$/.test(offset) || !/^(?:[1-9]\d{0,2}|1000)$/.test(limit)) {
      const message = "offset is a whole number, and limit one from 1 to 1000.";
      return refuse(context, 400, "bad-request", message);
    }
    const page = queue.list(context.var.key.id, Number(offset), Number(limit));
    return context.json(await page.catch(ownFault));
  });

  app.get("/v1/runs/:id", needKey, async (context) => {
    const run = await queue.read(context.var.key.id, context.req.param("id")).catch(ownFault);
    if (run === undefined)
      return refuse(context, 404, "unknown-run", "This key has made no run with that id.");
    return context.body(run, 200, JSON_TYPE);
  });

  app.notFound((context) =>
    refuse(context, 404, "unknown-route", "No such route. See /v1/openapi.json."),
  );
  app.onError((error, context) => {
    if (error instanceof InputError)
      return refuse(context, STATUS_OF_CODE[error.code] ?? 422, error.code, error.message);
    if (error instanceof PickledError && error.code === "over-limit")
      return refuse(context, 422, error.code, error.message);
    // The route's pattern, not its path, which a client may have put a key in.
    log(`fault in ${context.req.method} ${context.req.routePath}: ${getMessage(error)}`);
    if (error instanceof PickledError && error.code === "disk-full") {
      const message = "The hub's disk is full, so the run was not accepted. Tell the hub's owner.";
      return refuse(context, 507, error.code, message);
    }
    const message = "The hub hit a fault of its own. Its log has the reason.";
    return refuse(context, 500, "internal", message);
  });
  return app;
}
