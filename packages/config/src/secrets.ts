import { isSecretName, providerKeyNames, type Variables } from "./variables.ts";
import { asMapping, type Mapping } from "./yaml/values.ts";

const MIN_SECRET_LENGTH = 8;

const valuesOf = (mapping: unknown): Mapping[] => Object.values(asMapping(mapping)).map(asMapping);

/** The secrets of an expanded config, longest first. It may be invalid: its errors must be scrubbed too. */
export function collectSecrets(
  config: Mapping,
  variables: Variables,
  expanded: Map<string, string>,
): string[] {
  const agents = valuesOf(config.agents).map(({ apiKeyEnv }, index) => [index, { apiKeyEnv }]);
  const keyNames = providerKeyNames({ config: { agents: Object.fromEntries(agents) } }).filter(
    (name) => typeof name === "string",
  );
  const servers = valuesOf(config.contexts).flatMap((context) => valuesOf(context.servers));
  const named = [
    ...expanded,
    ...servers.flatMap(({ headers, env }) => [
      ...Object.entries(asMapping(headers)),
      ...Object.entries(asMapping(env)),
    ]),
  ];
  const urls = [...servers, ...valuesOf(config.sources), ...valuesOf(config.agents)].map(
    (one) => one.url ?? one.baseUrl,
  );
  const secrets = [
    ...keyNames.flatMap((name) => [variables.env[name], variables.dotenv[name]]),
    ...named.filter(([name]) => isSecretName(name)).map(([, value]) => value),
    ...urls.map((url) =>
      typeof url === "string" ? /^\w+:\/\/[^/:@]*:([^/@]+)@/.exec(url)?.[1] : undefined,
    ),
  ]
    .filter((value) => typeof value === "string")
    .flatMap((value) => [value.trim(), value.trim().replace(/^(bearer|basic|token)\s+/i, "")])
    .filter((value) => value.length >= MIN_SECRET_LENGTH);
  return [...new Set(secrets)].sort((left, right) => right.length - left.length);
}

/** `secrets` must be longest first, so that none is left in part. */
export function hideSecrets(text: string, secrets: string[]): string {
  return secrets.reduce((hidden, secret) => hidden.replaceAll(secret, "[redacted]"), text);
}
