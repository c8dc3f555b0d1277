import { defineCommand, defineGroup } from "../command.ts";
import { Exit } from "../exit-codes.ts";
import { jsonFlag } from "../flags.ts";
import { note, print, toJson } from "../output.ts";

const MAX_KEY_BYTES = 4096;

/**
 * On a terminal the key ends at Enter and is not echoed, as readline has no output to echo it to.
 */
async function askForKey(signal: AbortSignal): Promise<string> {
  const { createInterface } = await import("node:readline");
  note("Paste the key (it is not shown) and press Enter:");
  const lines = createInterface({ input: process.stdin, terminal: true, signal });
  lines.on("SIGINT", () => process.kill(process.pid, "SIGINT"));
  const first = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return first.value ?? "";
}

async function readKey(signal: AbortSignal): Promise<string> {
  if (process.stdin.isTTY) return askForKey(signal);
  const { addAbortSignal } = await import("node:stream");
  const { decodeText, readLimited } = await import("@pickled/system/internal");
  const label = "The key on standard input";
  return decodeText(
    await readLimited(addAbortSignal(signal, process.stdin), MAX_KEY_BYTES, label),
    label,
  );
}

const setKey = defineCommand({
  usage: "set-key [key]",
  summary: "Store the key for the team's hub",
  flags: (parser) =>
    parser.positional("key", {
      type: "string",
      describe: "Leave it out, or give -, to read it from standard input",
    }),
  async run({ key }, { signal }) {
    const { saveKey } = await import("@pickled/hub/internal");
    const given = key && key !== "-" ? { secret: key, source: "the command line" } : undefined;
    const found = given ?? { secret: await readKey(signal), source: "standard input" };
    print(`Saved the key in ${await saveKey({ env: process.env, ...found })}`);
    if (process.env.PICKLED_API_KEY) note("PICKLED_API_KEY is set, and wins over the stored key.");
    return Exit.done;
  },
});

const show = defineCommand({
  usage: "show",
  summary: "Show the hub and its key, masked",
  flags: (parser) => parser.options({ json: jsonFlag }),
  async run({ json }) {
    const { describeSettings, renderSettings } = await import("@pickled/hub/internal");
    const settings = await describeSettings(process.env);
    print(json ? toJson(settings) : renderSettings(settings));
    return Exit.done;
  },
});

export const configCommand = defineGroup({
  name: "config",
  summary: "Store and show this user's settings for a hub",
  commands: [setKey, show],
});
