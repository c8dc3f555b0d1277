import { SseError } from "@modelcontextprotocol/sdk/client/sse.js";
import { StreamableHTTPError } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ErrorCode, McpError } from "@modelcontextprotocol/sdk/types.js";
import type { McpServerSpec } from "@pickled/config";
import {
  createRedactor,
  describeNetworkError,
  getErrno,
  getMessage,
} from "@pickled/system/internal";

/** A setting with which no request can be made, where Node's own words would not name it. */
export function findBadSetting(server: McpServerSpec): string | undefined {
  if (!("url" in server)) return undefined;
  if (!/^https?:/i.test(server.url) || !URL.canParse(server.url)) {
    return "has no valid url. It must start with http:// or https://: check it and its variables.";
  }
  const { username, password } = new URL(server.url);
  if (username || password)
    return "has a user name or password in its url. Send an Authorization header instead.";
  const header = Object.entries(server.headers).find(([, value]) =>
    /[^\t\x20-\xff]/.test(value.trim()),
  )?.[0];
  return (
    header &&
    `cannot be sent its ${header} header: it holds a line break or a character outside ASCII.`
  );
}

const MIN_HIDDEN_LENGTH = 4;

/** An error may echo the request, and with it values too short to be hidden in every text. */
export function hideRequest(server: McpServerSpec, text: string): string {
  if (!("url" in server)) return text;
  const values = [
    ...Object.values(server.headers).flatMap((value) => [
      value,
      ...value.split(";").map((part) => part.replace(/^\s*[\w-]+[= ]/, "")),
    ]),
    ...new URL(server.url).searchParams.values(),
  ];
  return createRedactor(values.filter(({ length }) => length >= MIN_HIDDEN_LENGTH)).text(text);
}

export function readStatus(error: unknown): number | undefined {
  const isHttp = error instanceof StreamableHTTPError || error instanceof SseError;
  return isHttp && Number(error.code) > 0 ? error.code : undefined;
}

/** A revision is named by a date. One with a time of day is only an error page's timestamp. */
const REVISION_WORDS = /protocol.?version|-32022|202[6-9]-\d\d-\d\d(?![T ]\d)|Mcp-Method/i;

export const needsNewerRevision = (error: unknown): boolean =>
  (error as McpError).code === ErrorCode.MethodNotFound || REVISION_WORDS.test(getMessage(error));

/** Why a server could not be used, to follow its name. */
export function describeConnectFailure(server: McpServerSpec, error: unknown): string {
  const status = readStatus(error);
  if (status === 401 || status === 403)
    return `refused the connection with HTTP ${status}. Check its headers.`;
  if (needsNewerRevision(error))
    return "speaks no MCP revision that Pickled does. Let it accept 2026-07-28 or earlier.";
  if (status) return `answered HTTP ${status}. Check that its url is a working MCP endpoint.`;
  if (error instanceof McpError && error.code === ErrorCode.RequestTimeout)
    return "did not answer in time. Check that it is running and speaks MCP.";
  if (error instanceof McpError && error.code !== ErrorCode.ConnectionClosed)
    return `answered with MCP error ${error.code}. Check the server's log.`;
  if ("url" in server) {
    return typeof getErrno(error) === "string"
      ? `could not be reached: ${describeNetworkError(error, "its url")}`
      : "answered, but not in MCP. Check that its url is the endpoint, which often ends in /mcp.";
  }
  if (getErrno(error) !== "ENOENT")
    return "did not start. Check that its command works in the project's folder.";
  const fix = server.command.includes(" ")
    ? "Name only the program there, and put the rest in args."
    : "Install it, or fix it.";
  return `could not be started, as its command was not found. ${fix}`;
}
