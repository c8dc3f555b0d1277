import { defineCommand } from "../command.ts";
import { Exit } from "../exit-codes.ts";
import { note, print } from "../output.ts";

export const keygenCommand = defineCommand({
  usage: "keygen [path]",
  summary: "Make an Ed25519 key pair for --sign",
  flags: (parser) =>
    parser.positional("path", {
      type: "string",
      describe: "The private key's file (default pickled.key). The public key gets .pub added",
    }),
  async run({ path }) {
    const { createKeyPair } = await import("@pickled/receipts/signing");
    const { privatePath, publicPath, id } = await createKeyPair({ path: path || undefined });
    print(`Private key: ${privatePath}\nPublic key:  ${publicPath}\nKey id:      ${id}`);
    note(
      "Keep the private key out of version control. Give the public key to whoever verifies your results.",
    );
    return Exit.done;
  },
});
