import { createLocalGrader, type Grader, type GraderOptions } from "@pickled/harness";
import { InputError } from "@pickled/system";
import { HubClient } from "./client/hub-client.ts";
import { hubUrl } from "./client/settings.ts";

/**
 * The hub that `PICKLED_BASE_URL` names, or else this machine. Nothing is read or sent until it is
 * used.
 */
export function openGrader(options: GraderOptions): Grader {
  const url = hubUrl(options.env);
  if (url === undefined) return createLocalGrader(options);
  if (Object.values(options.replayWith ?? {}).some((value) => value !== undefined)) {
    const message =
      `The hub at ${url} replays with its own model and caps. ` +
      `Give the --replay-… flags to "pickled hub serve", or unset PICKLED_BASE_URL.`;
    throw new InputError({ code: "bad-flag", message });
  }
  return new HubClient({ ...options, url });
}

/** The hub that `PICKLED_BASE_URL` names, for what only a hub can do. */
export function openHub(options: GraderOptions): HubClient {
  const grader = openGrader(options);
  if (grader instanceof HubClient) return grader;
  const message = "This needs a hub. Set PICKLED_BASE_URL to its address.";
  throw new InputError({ code: "bad-hub-url", message });
}
