import type { AgentSpec } from "@pickled/config";
import { providerAbilities } from "@pickled/config/internal";
import { AgentError } from "../agent-error.ts";
import type { Credential } from "../credential.ts";

/** Who made a call, for the words of its failure. */
export interface Caller {
  agent: AgentSpec;
  credential: Credential;
}

export interface FailedCall {
  /** The HTTP status. A call that got no response has none. */
  status?: number;
  retryAfterMs?: number;
  /** The provider's or the CLI's own words. */
  detail?: string;
  /** Rules out another try that the status would allow. */
  isFinal?: boolean;
}

/** The code of a refused key or login. An agent that meets it is not called again. */
export const UNAUTHORIZED = "unauthorized";

const OUT_OF_CREDIT =
  /insufficient_quota|exceeded your current quota|credit balance|usage limit|hit your .*limit/i;
const TOO_LONG = /too long|context (window|length)|context_length|too large/i;

function keyFix({ agent, credential }: Caller): string {
  if (credential.kind === "placeholder") {
    return "With a baseUrl only a placeholder key is sent: set apiKeyEnv to the variable that holds the key.";
  }
  if (credential.kind === "key")
    return `Check ${credential.variable} in ${credential.origin === ".env" ? ".env" : "the environment"}.`;
  return `Run ${providerAbilities[agent.provider].program} and log in again.`;
}

function addressFix({ agent, credential: { baseUrl } }: Caller): string {
  const fix = "Check its model name and base URL";
  if (!baseUrl || agent.provider !== "openai") return `${fix}.`;
  const path = /\/v1\/?$/.test(baseUrl) ? "" : ", which most often ends in /v1";
  return `${fix}${path}.${agent.api === "chat" ? "" : " Set api: chat if it serves only Chat Completions."}`;
}

function explain(
  caller: Caller,
  { status, detail = "" }: FailedCall,
): [code: string, words: string] {
  const address = caller.credential.baseUrl ? "its base URL" : "the network";
  if (status === undefined)
    return ["unreachable", `got no whole reply from its provider. Check ${address}.`];
  const got = `got HTTP ${status}`;
  if (status === 401)
    return [UNAUTHORIZED, `${got}: its credential was refused. ${keyFix(caller)}`];
  if (status === 402 || OUT_OF_CREDIT.test(detail)) {
    return [
      "out-of-credit",
      `${got}: the account is out of credit or over its quota. Check its plan and billing.`,
    ];
  }
  if (status === 403) return ["forbidden", `${got}. Check that its credential may use this model.`];
  if (status >= 300 && status < 400) {
    return [
      "not-found",
      `${got}, a redirect, which is never followed. Set its base URL to the final address.`,
    ];
  }
  if (status === 404 || status === 405 || status < 300)
    return ["not-found", `${got}. ${addressFix(caller)}`];
  if (status === 429)
    return ["rate-limited", `${got}: it is rate limited. Lower --concurrency, or try again later.`];
  if (status >= 500 || status === 408)
    return ["provider-down", `${got} from its provider. Try again later.`];
  if (status === 413 || TOO_LONG.test(detail)) {
    return [
      "prompt-too-long",
      `${got}: the prompt is too long for its model. Use a smaller source, or mode: mcp.`,
    ];
  }
  return ["request-refused", `${got}: its request was refused. Check its model and settings.`];
}

/** A call to a model that failed. */
export class CallFailure extends AgentError {
  readonly retryAfterMs: number | undefined;
  readonly isRetryable: boolean;
  /** Whether the provider wants fewer calls from everyone, and not only from this trial. */
  readonly asksToSlowDown: boolean;

  constructor(caller: Caller, call: FailedCall) {
    const [code, words] = explain(caller, call);
    super({
      code,
      message: `Agent "${caller.agent.id}" ${words}`,
      detail: call.detail?.slice(0, 2000),
    });
    const isPassing = ["unreachable", "rate-limited", "provider-down"].includes(code);
    this.retryAfterMs = call.retryAfterMs;
    this.isRetryable = isPassing && !call.isFinal;
    this.asksToSlowDown =
      isPassing && (call.status === 429 || call.status === 529 || call.retryAfterMs !== undefined);
  }
}

/** The wait that a response asks for, from `retry-after-ms`, or `Retry-After` in seconds or as a date. */
export function readRetryAfter(headers: Headers | undefined): number | undefined {
  const exact = Number.parseFloat(headers?.get("retry-after-ms") ?? "");
  const header = headers?.get("retry-after")?.trim() ?? "";
  const asked = /^\d+(\.\d+)?$/.test(header)
    ? Number(header) * 1000
    : Date.parse(header) - Date.now();
  return [exact, asked].find((wait) => wait > 0);
}
