import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Caller } from "../../limits/call-failure.ts";
import type { Offer } from "../../project/offer.ts";
import type { Session } from "../cli-provider.ts";

/** The one variable through which opencode gets a key. */
export const KEY_VARIABLE = "PICKLED_OPENCODE_KEY";

/** The end of the base URL that each of these makers' clients expects. */
const API_PATHS: Record<string, string> = { anthropic: "/v1", google: "/v1beta" };
const MAX_RESULT_BYTES = 500_000;

const permit = (isAllowed: unknown): string => (isAllowed ? "allow" : "deny");

export function splitModel(model = ""): { maker: string; id: string } {
  const [maker = "", ...rest] = model.split("/");
  return { maker, id: rest.join("/") };
}

function describeProvider({ agent, credential: { baseUrl } }: Caller): object {
  const { maker, id } = splitModel(agent.model);
  const path = Object.hasOwn(API_PATHS, maker) ? API_PATHS[maker] : undefined;
  const baseURL = path ? baseUrl?.replace(/(\/v1(beta)?)?\/?$/, path) : baseUrl;
  // Naming the model lets it run one that is newer than its bundled list.
  return {
    [maker]: { options: { apiKey: `{env:${KEY_VARIABLE}}`, baseURL }, models: { [id]: {} } },
  };
}

/** The last rule that matches counts. Nothing may be left to ask, which would end the run. */
function listPermissions({ trial, servers, offer }: Session): object {
  const isBuild = trial.workspace !== undefined;
  const reads = permit(isBuild || offer);
  return {
    "*": "deny",
    ...{ read: reads, glob: reads, grep: reads, list: reads },
    ...Object.fromEntries(
      ["bash", "edit", "todowrite", "external_directory"].map((name) => [name, permit(isBuild)]),
    ),
    doom_loop: "allow",
    webfetch: permit(trial.hasWebTools),
    skill: offer?.skills.length ? { "*": "allow", "customize-opencode": "deny" } : "deny",
    ...Object.fromEntries([...servers.keys()].map((name) => [`${name}_*`, "allow"])),
  };
}

/** Its own search for these would go on into the folders above, so they are named to it. */
function describeOffer(cwd: string, { layout }: Offer): { instructions: string[]; skills: object } {
  const paths = layout.readsInstructions.map((name) => join(cwd, name));
  return {
    instructions: paths.filter((path) => existsSync(path)).slice(0, 1),
    skills: { paths: [join(cwd, layout.skillsFolder)] },
  };
}

/** A question replaces opencode's own prompt with the file `brief`, and a build adds it. */
export function composeConfig(caller: Caller, session: Session, brief: string): object {
  const { trial, cwd, servers, offer } = session;
  const { model } = caller.agent;
  const offered = offer && describeOffer(cwd, offer);
  return {
    model,
    small_model: model,
    enabled_providers: [splitModel(model).maker],
    provider: describeProvider(caller),
    agent: {
      title: { disable: true },
      build: trial.workspace ? {} : { prompt: `{file:${brief}}` },
    },
    ...offered,
    instructions: [...(offered?.instructions ?? []), ...(trial.workspace ? [brief] : [])],
    permission: listPermissions(session),
    mcp: Object.fromEntries(
      [...servers].map(([name, url]) => [name, { type: "remote", url, oauth: false }]),
    ),
    ...(servers.size > 0 && {
      tool_output: { max_bytes: MAX_RESULT_BYTES, max_lines: MAX_RESULT_BYTES },
    }),
    compaction: { auto: trial.workspace !== undefined },
    ...{ autoupdate: false, share: "disabled", snapshot: false, lsp: false, formatter: false },
  };
}
