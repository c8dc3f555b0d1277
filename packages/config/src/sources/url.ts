import type { SourceDocument } from "@pickled/scoring";
import { decodeText, errnoOf, InputError, messageOf, PickledError, readLimited } from "@pickled/system/internal";
import { DEFAULT_FETCH_SECONDS } from "../load/defaults.ts";
import type { SourceSpec } from "../types.ts";
import { tooLarge } from "./too-large.ts";

type UrlSource = Extract<SourceSpec, { kind: "url" }>;

/** A page is mostly markup, so `maxBytes` applies to its Markdown and this to its HTML. */
const MAX_HTML_BYTES = 8 * 2 ** 20;

const NETWORK_WORDS: Record<string, string> = {
  ENOTFOUND: "its host was not found",
  EAI_AGAIN: "its host could not be looked up",
  ECONNREFUSED: "the connection was refused",
  ECONNRESET: "the connection was cut",
  UND_ERR_SOCKET: "the connection was cut",
};

/** The URL without a user name or password. */
export function publicUrl(url: string): string {
  return url.replace(/^(\w+:\/\/)[^/?#]*@/, "$1");
}

function cannotFetch(url: string, reason: string, detail?: string): InputError {
  return new InputError({ code: "source-unreachable", message: `Cannot fetch ${url}: ${reason}`, detail });
}

function requestHeaders({ username, password }: URL): Record<string, string> {
  const headers = { accept: "text/markdown, text/plain;q=0.9, text/html;q=0.8, */*;q=0.5", "user-agent": "pickled" };
  if (username === "" && password === "") return headers;
  const login = Buffer.from(decodeURIComponent(`${username}:${password}`)).toString("base64");
  return { ...headers, authorization: `Basic ${login}` };
}

function decode(bytes: Buffer, contentType: string, url: string): string {
  const charset = /charset="?([\w-]+)/i.exec(contentType)?.[1];
  if (charset === undefined || /^utf-?8$/i.test(charset)) return decodeText(bytes, url);
  return new TextDecoder(charset).decode(bytes).replace(/\r\n?/g, "\n");
}

async function download(source: UrlSource, url: string, signal: AbortSignal): Promise<string> {
  const response = await fetch(url, { signal, headers: requestHeaders(new URL(source.url)) });
  if (!response.ok) {
    await response.body?.cancel();
    const advice = response.status === 429 || response.status >= 500 ? "Try again later." : "Check the URL.";
    throw cannotFetch(url, `the server answered ${response.status}. ${advice}`);
  }
  if (response.body === null) return "";
  const contentType = response.headers.get("content-type") ?? "";
  const isHtml = /^(text\/html|application\/xhtml)/i.test(contentType);
  const bytes = await readLimited(response.body, isHtml ? MAX_HTML_BYTES : source.maxBytes, url).catch((error) => {
    throw error instanceof InputError && !isHtml ? tooLarge(url, source.maxBytes) : error;
  });
  const text = decode(bytes, contentType, url);
  // Some servers label every file as HTML, and converting Markdown would run its lines together.
  if (!isHtml || !text.trimStart().startsWith("<")) return text;
  const { htmlToMarkdown } = await import("./html.ts");
  const markdown = htmlToMarkdown(text, url);
  if (Buffer.byteLength(markdown) > source.maxBytes) throw tooLarge(url, source.maxBytes);
  return markdown;
}

export async function readUrl(source: UrlSource, signal?: AbortSignal): Promise<SourceDocument> {
  const url = publicUrl(source.url);
  if (!/^https?:/i.test(url) || !URL.canParse(source.url)) {
    throw cannotFetch(`"${url}"`, "it is not a valid URL. Check it, and any variable in it.");
  }
  const seconds = source.timeout ?? DEFAULT_FETCH_SECONDS;
  const deadline = AbortSignal.timeout(Math.ceil(seconds * 1000));
  try {
    return { file: url, text: await download(source, url, signal ? AbortSignal.any([signal, deadline]) : deadline) };
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof PickledError) throw error;
    if (deadline.aborted) throw cannotFetch(url, `it timed out after ${seconds} s. Try again, or raise its timeout.`);
    const cause = (error as Error).cause ?? error;
    const detail = messageOf(cause);
    const reason = detail.includes("redirect count") ? "it redirects too often" : NETWORK_WORDS[errnoOf(cause) ?? ""];
    throw cannotFetch(url, `${reason ?? "the request failed"}. Check the URL and the network.`, detail);
  }
}
