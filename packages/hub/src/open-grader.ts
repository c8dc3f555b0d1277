import { createLocalGrader, type Grader, type GraderOptions } from "@pickled/harness";
import { InputError } from "@pickled/system";
import { HubClient } from "./client/hub-client.ts";
import { hubUrl } from "./client/settings.ts";

/** The hub that `PICKLED_BASE_URL` names, or else this machine. Nothing is read or sent until it is used. */
export function openGrader(options: GraderOptions): Grader {
  const url = hubUrl(options.env);
  if (url === undefined) return createLocalGrader(options);
  if (Object.values(options.replayWith ?? {}).some((value) => value !== undefined)) {
    const message = `The hub at ${url} replays with its own model and caps. Give the --replay-… flags to "pickled hub serve", or unset PICKLED_BASE_URL.`;
    throw new InputError({ code: "bad-flag", message });
  }
  return new HubClient({ ...options, url });
}
