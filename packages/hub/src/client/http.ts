import { setTimeout as sleep } from "node:timers/promises";
import {
  getErrno,
  getMessage,
  InputError,
  isRecord,
  NotMeasuredError,
  readLimited,
} from "@pickled/system/internal";
import { parseRecord } from "../stored.ts";
import type { FoundKey } from "./settings.ts";

/** One request to a hub. It waits out each 429, until the signal ends it. */
export interface HubRequest {
  url: string;
  path: string;
  key?: FoundKey;
  body?: string;
  signal: AbortSignal;
  /** Told of each wait, so that a time-out can say what it was waiting for. */
  onWait?: (reason: string) => void;
}

const MAX_REPLY_BYTES = 64 * 2 ** 20;
const MAX_WAIT_MS = 3_600_000;

/** `Retry-After` is a number of seconds or a date. */
export function retryDelayMs(header: string | null, now = Date.now()): number {
  const wait = /^\d+$/.test(header ?? "") ? Number(header) * 1000 : Date.parse(header ?? "") - now;
  return Number.isNaN(wait) ? 1000 : Math.min(Math.max(wait, 100), MAX_WAIT_MS);
}

export function notAHub(url: string, what: string): NotMeasuredError {
  const message = `${url} did not answer as a Pickled hub does: ${what}. Check PICKLED_BASE_URL.`;
  return new NotMeasuredError({ code: "not-a-hub", message });
}

async function send(request: HubRequest): Promise<{ response: Response; text: string }> {
  const { url, path, key, body, signal } = request;
  const headers = {
    ...(key && { authorization: `Bearer ${key.secret}` }),
    ...(body !== undefined && { "content-type": "application/json" }),
  };
  try {
    const method = body === undefined ? "GET" : "POST";
    const response = await fetch(url + path, { method, headers, body, signal, redirect: "manual" });
    const text = response.body
      ? String(await readLimited(response.body, MAX_REPLY_BYTES, "Its reply"))
      : "";
    return {
      response,
      text: key && key.secret.length >= 8 ? text.replaceAll(key.secret, "[key]") : text,
    };
  } catch (error) {
    signal.throwIfAborted();
    const cause = (error as Error).cause ?? error;
    const message =
      `Cannot reach the hub at ${url} (${getErrno(cause) ?? getMessage(cause)}). ` +
      "Check that it runs, or unset PICKLED_BASE_URL to grade locally.";
    throw new NotMeasuredError({ code: "hub-unreachable", message });
  }
}

function refusal({ url, path, key }: HubRequest, response: Response, text: string): Error {
  const { status, headers } = response;
  if (status >= 300 && status < 400) {
    const message =
      `${url} redirects to ${headers.get("location")}, and redirects are not followed. ` +
      "Set PICKLED_BASE_URL to the hub's own address.";
    return new InputError({ code: "hub-redirect", message });
  }
  if (status === 401 && key) {
    const message =
      `The hub at ${url} refused the key from ${key.source} (401). Ask its owner for one: ` +
      "pickled hub key create <name> --data <dir>";
    return new InputError({ code: "bad-api-key", message });
  }
  const error = parseRecord(text)?.error;
  const reason =
    isRecord(error) && typeof error.message === "string" ? error.message.slice(0, 4000) : undefined;
  if (status >= 500) {
    const message = `The hub at ${url} answered ${status}. ${reason ?? "Try again later."}`;
    return new NotMeasuredError({ code: "hub-unreachable", message });
  }
  if (reason === undefined && status !== 413) return notAHub(url, `status ${status}`);
  if (isRecord(error) && error.code === "unknown-route")
    return notAHub(url, `it has no ${path.split("?")[0]}, or is older than this Pickled`);
  const why = reason ?? "The request is too large. Send a shorter trace.";
  return new InputError({ code: "hub-refused", message: `The hub answered ${status}: ${why}` });
}

export async function callHub(request: HubRequest): Promise<Record<string, unknown>> {
  for (;;) {
    const { response, text } = await send(request);
    if (response.status === 429) {
      const wait = retryDelayMs(response.headers.get("retry-after"));
      request.onWait?.(`it answered 429 and asked for a wait of ${Math.ceil(wait / 1000)} s`);
      await sleep(wait, undefined, { signal: request.signal });
      continue;
    }
    if (!response.ok) throw refusal(request, response, text);
    const reply = parseRecord(text);
    if (!reply) throw notAHub(request.url, "its reply is no JSON object");
    return reply;
  }
}
