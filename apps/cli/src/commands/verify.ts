import { defineCommand } from "../command.ts";
import { Exit } from "../exit-codes.ts";
import { jsonFlag, listFlag, textFlag } from "../flags.ts";
import { print, toJson } from "../output.ts";

export const verifyCommand = defineCommand({
  usage: "verify <manifest>",
  summary: "Check a signed manifest and the files that it binds",
  flags: (parser) =>
    parser
      .positional("manifest", {
        type: "string",
        demandOption: true,
        describe: "The file that --sign wrote",
      })
      .options({
        key: { ...textFlag("key", "The signer's public key file"), demandOption: true },
        subject: listFlag("A signed file that is no longer beside the manifest (can be repeated)"),
        json: jsonFlag,
      }),
  async run(args) {
    const { loadPublicKey, renderVerification, verifyManifest } = await import(
      "@pickled/receipts/signing"
    );
    const key = await loadPublicKey({ path: args.key });
    const verification = await verifyManifest({ path: args.manifest, key, subjects: args.subject });
    print(args.json ? toJson(verification) : renderVerification({ verification }));
    return verification.verified ? Exit.done : Exit.gateFailed;
  },
});
