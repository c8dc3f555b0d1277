import { dirname } from "node:path";
import { type PublicKey, parsePublicKey } from "@pickled/receipts/signing";
import { InputError, NotMeasuredError, writeFileAtomic } from "@pickled/system/internal";
import { makePrivateFolder } from "../server/data-folder.ts";
import { readIfPresent } from "../stored.ts";
import { type Env, pinFile } from "./settings.ts";

interface PinOptions {
  env: Env;
  url: string;
  /** The key that the hub shows now. */
  offered: PublicKey;
  onNotice?: (text: string) => void;
}

/** Pins a hub's key on first use, and refuses any other from then on. */
export async function holdToPin({ env, url, offered, onNotice }: PinOptions): Promise<void> {
  const path = pinFile(env, url);
  const pem = await readIfPresent(path);
  if (pem === undefined && env.PICKLED_HUB_PUBLIC_KEY) {
    const message =
      "PICKLED_HUB_PUBLIC_KEY names no file. Set it to the path of the hub's public key.";
    throw new InputError({ code: "file-not-found", message });
  }
  if (pem === undefined) {
    makePrivateFolder(dirname(path));
    await writeFileAtomic({ path, content: offered.pem });
    onNotice?.(`First use of ${url}: pinned its key ${offered.id} in ${path}`);
    return;
  }
  const pinned = parsePublicKey({ pem, label: path });
  if (pinned.id === offered.id) return;
  const fix = env.PICKLED_HUB_PUBLIC_KEY
    ? `put the new key in ${path}`
    : `delete ${path} to pin it`;
  const message = [
    `The public key of the hub at ${url} has changed, so nothing was sent to it.`,
    `  pinned: ${pinned.id}`,
    `  now:    ${offered.id}`,
    `If the hub's owner confirms the new key, ${fix}.`,
  ].join("\n");
  throw new NotMeasuredError({ code: "hub-key-changed", message });
}
