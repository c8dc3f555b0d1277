import { defineCommand, defineGroup } from "../command.ts";
import { Exit } from "../exit-codes.ts";
import { jsonFlag, textFlag, wholeNumberFlag } from "../flags.ts";
import { replayChoice, replayFlags, secondsFlag } from "../grader-flags.ts";
import { note, print, toJson } from "../output.ts";
import { version } from "../version.ts";
import { hubFetchCommand, hubRunsCommand } from "./hub-runs.ts";

const dataFlag = { ...textFlag("data", "The hub's folder"), demandOption: true } as const;

const serve = defineCommand({
  usage: "serve",
  summary: "Grade and sign a team's traces over HTTP",
  flags: (parser) =>
    parser.options({
      data: dataFlag,
      host: textFlag("host", "The address to listen on (default 127.0.0.1)"),
      port: wholeNumberFlag("port", "The port (default 8787; 0 picks a free one)", 0, 65_535),
      project: textFlag(
        "project",
        "The folder with harnesses/ and pickled.yml (default: the data folder)",
      ),
      "max-bytes": wholeNumberFlag(
        "max-bytes",
        "The largest request (default 10 MiB)",
        1,
        32 * 2 ** 20,
      ),
      "rate-limit": wholeNumberFlag("rate-limit", "Runs a minute for each key (default 600)"),
      "max-queue": wholeNumberFlag(
        "max-queue",
        "Runs that may be waiting or running (default 2000)",
      ),
      workers: wholeNumberFlag("workers", "Threads for each kind of work (default 2)", 1, 64),
      "grade-timeout": secondsFlag("grade-timeout", "Seconds for grading one trace (default 60)"),
      "replay-timeout": secondsFlag("replay-timeout", "Seconds for one replay (default 240)"),
      ...replayFlags,
    }),
  async run(args, { signal }) {
    const { startHub } = await import("@pickled/hub");
    const { data, host, port, project, maxBytes, maxQueue, workers } = args;
    const seconds = { gradeSeconds: args.gradeTimeout, replaySeconds: args.replayTimeout };
    const limits = { maxBytes, maxQueue, workers, runsPerMinute: args.rateLimit, ...seconds };
    const replayWith = replayChoice(args);
    const hub = await startHub({
      data,
      host,
      port,
      project,
      limits,
      replayWith,
      version,
      env: process.env,
      onLog: note,
    });
    note(`Harnesses: ${hub.slugs.join(", ")}\nSigning key: ${hub.keyId}`);
    print(`Listening on ${hub.url}`);
    if (!signal.aborted) await new Promise((resolve) => signal.addEventListener("abort", resolve));
    await hub.close();
    return Exit.done;
  },
});

const create = defineCommand({
  usage: "create <name>",
  summary: "Make a key, and print it once",
  flags: (parser) =>
    parser
      .positional("name", {
        type: "string",
        demandOption: true,
        describe: "Who or what will use it",
      })
      .options({ data: dataFlag }),
  async run({ data, name }) {
    const { createApiKey } = await import("@pickled/hub");
    const { secret, id } = await createApiKey({ data, name });
    note(`Made the key "${name}" (id ${id}). It is stored hashed, and is shown only now.`);
    print(secret);
    return Exit.done;
  },
});

const list = defineCommand({
  usage: "list",
  summary: "List the keys' names and states",
  flags: (parser) => parser.options({ data: dataFlag, json: jsonFlag }),
  async run({ data, json }) {
    const { listApiKeys } = await import("@pickled/hub");
    const { renderApiKeys } = await import("@pickled/hub/internal");
    const keys = await listApiKeys({ data });
    print(json ? toJson({ keys }) : renderApiKeys(keys));
    return Exit.done;
  },
});

const revoke = defineCommand({
  usage: "revoke <name>",
  summary: "Revoke a key, also on a running hub",
  flags: (parser) =>
    parser
      .positional("name", { type: "string", demandOption: true, describe: "The key's name or id" })
      .options({ data: dataFlag }),
  async run({ data, name }) {
    const { revokeApiKey } = await import("@pickled/hub");
    const key = await revokeApiKey({ data, name });
    print(`Revoked the key "${key.name}" (id ${key.id}).`);
    return Exit.done;
  },
});

const key = defineGroup({
  name: "key",
  summary: "Manage the hub's bearer keys",
  commands: [create, list, revoke],
});

export const hubCommand = defineGroup({
  name: "hub",
  summary: "Run a team's harness server, or read your runs from it",
  commands: [serve, key, hubRunsCommand, hubFetchCommand],
});
