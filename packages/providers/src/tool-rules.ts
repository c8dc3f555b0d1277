import type { ToolCall } from "@pickled/scoring";
import { modeTraits } from "@pickled/scoring/internal";
import { isRecord } from "@pickled/system/internal";
import { AgentError } from "./agent-error.ts";
import type { AgentRequest } from "./types.ts";

const OUTAGE = new RegExp(
  [
    /(?<![\w./-])(401|403|429|50[0234]|529)(?![\w/-]|\.\w)/,
    /unauthori[sz]ed|unauthenticated|authentication|forbidden|(invalid|expired|missing) (api.)?(key|token|credential)/,
    /(key|token) (is |has )?(invalid|expired)|rate.?limit|too.many.requests|quota/,
    /unavailable|overloaded|bad gateway|internal (server )?error|timed out|fetch failed|unable to verify/,
    /\bE(CONN[A-Z]+|NOTFOUND|AI_AGAIN|TIMEDOUT)\b|connection (closed|refused|reset|error)/,
    /\bEPROTO\b|\b(SSL|TLS)\b.*(error|handshake)|wrong.version.number|socket (hang up|connection)/,
    /self.signed|certificate (has expired|verif)|CERT_|ERR_(SSL|TLS)|unable to connect/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "i",
);

/**
 * What the agent asked for is left out, so that "no page named rate-limits" is not read as a rate
 * limit.
 */
function isOutage({ result = "", arguments: input }: ToolCall): boolean {
  const asked = Object.values(isRecord(input) ? input : {}).filter(
    (value) => typeof value === "string",
  );
  const echoes = asked.filter((value) => value.length > 2);
  return OUTAGE.test(
    echoes.reduce((text, value) => text.replaceAll(value, " "), result.slice(0, 2000)),
  );
}

/**
 * Refuses a trial that did not measure its context: a tool ran that the context does not grant, or
 * the context's own tools were down. Providers record a call that was turned away as kind `other`.
 */
export function checkToolUse(
  agentId: string,
  { context, workspace }: AgentRequest,
  calls: ToolCall[],
): void {
  const { toolKinds, provenance } = modeTraits[context.mode];
  const granted = ["other", ...toolKinds, ...(workspace ? ["file", "shell"] : [])];
  const intruder = calls.find(({ kind }) => !granted.includes(kind));
  if (intruder) {
    const message =
      `Agent "${agentId}" ran a ${intruder.kind} tool, which a context of mode ${context.mode} does not grant. ` +
      "Check its CLI for managed settings or a wrapper that adds tools.";
    throw new AgentError({ code: "tool-not-granted", message, detail: intruder.name });
  }
  const own = calls.filter(({ kind }) => kind === provenance);
  const outage = own.every(({ status }) => status === "failed") && own.find(isOutage);
  if (outage) {
    const [tools, fix] =
      provenance === "web"
        ? ["web", "Check the site and the network"]
        : ["MCP", "Check the server and its headers"];
    const message = `Every ${tools} call of agent "${agentId}" failed, through auth, a rate limit or an outage. ${fix}.`;
    throw new AgentError({
      code: "tools-unavailable",
      message,
      detail: outage.result?.slice(0, 2000),
    });
  }
}
