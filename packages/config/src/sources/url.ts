import { unescape as percentDecode } from "node:querystring";
import type { SourceDocument } from "@pickled/scoring";
import {
  describeNetworkError,
  followRequest,
  InputError,
  messageOf,
  PickledError,
  readLimited,
} from "@pickled/system/internal";
import { DEFAULT_FETCH_SECONDS } from "../load/defaults.ts";
import type { SourceSpec } from "../types.ts";
import { tooLarge } from "./too-large.ts";

type UrlSource = Extract<SourceSpec, { kind: "url" }>;

/** A page is mostly markup, so `maxBytes` applies to its Markdown and this to its HTML. */
const MAX_HTML_BYTES = 8 * 2 ** 20;

const HTML_TYPE = /^(text\/html|application\/xhtml)/i;
const MAX_REFRESHES = 20;

/** The URL without a user name or password. */
export function publicUrl(url: string): string {
  return url.replace(/^(\w+:\/\/)[^/?#]*@/, "$1");
}

function cannotFetch(url: string, reason: string, detail?: string): InputError {
  return new InputError({
    code: "source-unreachable",
    message: `Cannot fetch ${url}: ${reason}`,
    detail,
  });
}

function requestHeaders(
  { username, password, origin }: URL,
  address: string,
): Record<string, string> {
  const headers = {
    accept: "text/markdown, text/plain;q=0.9, text/html;q=0.8, */*;q=0.5",
    "user-agent": "pickled",
  };
  if ((username === "" && password === "") || new URL(address).origin !== origin) return headers;
  const login = Buffer.from(percentDecode(`${username}:${password}`)).toString("base64");
  return { ...headers, authorization: `Basic ${login}` };
}

function statusAdvice(status: number): string {
  if (status === 401 || status === 403)
    return "Use a public page, or put a user name and password in the URL.";
  return status === 429 || status >= 500 ? "Try again later." : "Check the URL.";
}

/** Some servers label every file as HTML, and converting Markdown would run its lines together. */
function isHtmlPage(text: string, contentType: string): boolean {
  const start = text.trimStart();
  if (/^<(!doctype html|html)/i.test(start))
    return contentType === "" || HTML_TYPE.test(contentType);
  // A README often opens with a centred logo.
  const isMarkdown =
    /^(#{1,6} |```)/m.test(start) && !/<(html|body|pre|script|style)[\s>]/i.test(start);
  return HTML_TYPE.test(contentType) && start.startsWith("<") && !isMarkdown;
}

async function decodePage(bytes: Buffer, contentType: string, url: string): Promise<string> {
  const { decodeBuffer } = await import("encoding-sniffer");
  const transportLayerEncodingLabel = /charset=["']?([\w-]+)/i.exec(contentType)?.[1];
  const text = decodeBuffer(bytes, { transportLayerEncodingLabel, defaultEncoding: "utf-8" });
  if (text.includes("\0") || text.startsWith("%PDF-")) {
    const message = `${url} is not text. Use an HTML, Markdown or text page.`;
    throw new InputError({ code: "not-utf8", message });
  }
  return text.replace(/\r\n?/g, "\n");
}

async function download(
  source: UrlSource,
  signal: AbortSignal,
  refreshes: string[] = [],
): Promise<string> {
  const url = publicUrl(source.url);
  const address = refreshes.at(-1) ?? url;
  const response = await followRequest({
    url: address,
    signal,
    headers: requestHeaders(new URL(source.url), address),
  });
  if (response.status >= 300) {
    response.body.destroy();
    throw cannotFetch(
      url,
      `the server answered ${response.status}. ${statusAdvice(response.status)}`,
    );
  }
  const contentType = response.headers["content-type"] ?? "";
  const isHtml = HTML_TYPE.test(contentType);
  const bytes = await readLimited(
    response.body,
    isHtml ? MAX_HTML_BYTES : source.maxBytes,
    url,
  ).catch((error) => {
    throw error instanceof InputError && !isHtml ? tooLarge(url, source.maxBytes) : error;
  });
  const text = await decodePage(bytes, contentType, url);
  let markdown = text;
  if (isHtmlPage(text, contentType)) {
    const page = (await import("./html.ts")).readHtml(text, url);
    const next =
      page.movedTo &&
      URL.canParse(page.movedTo, response.url) &&
      new URL(page.movedTo, response.url).href;
    if (next && /^https?:/.test(next) && next.split("#")[0] !== response.url) {
      if (refreshes.length >= MAX_REFRESHES)
        throw cannotFetch(url, "it redirects too often. Check the URL.");
      return download(source, signal, [...refreshes, next]);
    }
    markdown = page.markdown;
  }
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
    return {
      file: url,
      text: await download(source, signal ? AbortSignal.any([signal, deadline]) : deadline),
    };
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof PickledError) throw error;
    if (deadline.aborted)
      throw cannotFetch(url, `it timed out after ${seconds} s. Try again, or raise its timeout.`);
    throw cannotFetch(url, describeNetworkError(error, "the URL"), messageOf(error));
  }
}
