import { defineCommand } from "../command.ts";
import { projectPath } from "../flags.ts";
import { singleKindFlags } from "../run/flags.ts";

export const checkCommand = defineCommand({
  usage: "check [path]",
  summary: "Ask the agents the questions, and score their answers",
  flags: (parser) => parser.positional("path", projectPath).options(singleKindFlags),
  async run(args, { signal, dropSignal }) {
    const { runSingleKind } = await import("../run/single-kind.ts");
    return runSingleKind(args, { kind: "questions", stopSignal: signal, signal: dropSignal });
  },
});
