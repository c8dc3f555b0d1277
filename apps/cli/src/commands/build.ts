import { defineCommand } from "../command.ts";
import { badFlag, projectPath } from "../flags.ts";
import { sandboxFlag, singleKindFlags } from "../run/flags.ts";

const buildFlags = {
  ...singleKindFlags,
  sandbox: sandboxFlag,
  "keep-on-failure": {
    type: "boolean",
    describe: "Keep the workspace of a failed attempt, and print its path",
  },
  "verify-only": { type: "boolean", describe: "Only prove each build's verifier, with no agent" },
} as const;

const VERIFY_ONLY_FLAGS = ["task", "sandbox", "tag", "json", "output", "verbose"];

export const buildCommand = defineCommand({
  usage: "build [path]",
  summary: "Have the agents build with the product, and verify their work",
  flags: (parser) => parser.positional("path", projectPath).options(buildFlags),
  async run(args, { signal, dropSignal }) {
    if (!args.verifyOnly) {
      const { runSingleKind } = await import("../run/single-kind.ts");
      return runSingleKind(args, {
        kind: "builds",
        sandbox: args.sandbox,
        keepOnFailure: args.keepOnFailure,
        stopSignal: signal,
        signal: dropSignal,
      });
    }
    const given = Object.keys(buildFlags).filter(
      (name) => name !== "verify-only" && args[name] !== undefined,
    );
    const refused = given.find((name) => !VERIFY_ONLY_FLAGS.includes(name));
    if (refused)
      throw badFlag(
        `--verify-only takes only --task, --sandbox, --tag, --json, --output and --verbose. Leave out --${refused}.`,
      );
    const { verifyOnly } = await import("../run/verify-only.ts");
    return verifyOnly(args, signal);
  },
});
