import { defineCommand, defineGroup } from "../command.ts";
import { Exit } from "../exit-codes.ts";
import { choiceFlag, textFlag } from "../flags.ts";
import { graderFlags, graderOptions } from "../grader-flags.ts";
import { note, print, warn } from "../output.ts";
import { version } from "../version.ts";

const serve = defineCommand({
  usage: "serve",
  summary: "Serve MCP on standard input and output",
  flags: (parser) => parser.options(graderFlags),
  async run(args, { signal }) {
    const { serveStdio } = await import("@pickled/mcp");
    if (process.stdin.isTTY)
      note("Waiting for an MCP client. To register this server, run: pickled mcp install");
    await serveStdio({ ...graderOptions(args), version, signal });
    return Exit.done;
  },
});

const install = defineCommand({
  usage: "install",
  summary: "Register the MCP server with an agent",
  flags: (parser) =>
    parser.options({
      scope: {
        ...choiceFlag("scope", "Where it applies (default user)", ["user", "project", "local"]),
        alias: "s",
      },
      name: { ...textFlag("name", "The server's name (default pickled)"), alias: "n" },
      client: choiceFlag("client", "The agent (default claude)", ["claude", "codex", "cursor"]),
    }),
  async run({ scope = "user", name = "pickled", client = "claude" }, { signal }) {
    const { realpath } = await import("node:fs/promises");
    const { installServer } = await import("@pickled/mcp");
    const launch = {
      program: process.execPath,
      args: [await realpath(process.argv[1] as string), "mcp", "serve"],
    };
    const host = { cwd: process.cwd(), env: process.env, signal };
    const { file, hub, warnings } = await installServer({
      client,
      scope,
      name,
      ...launch,
      ...host,
    });
    for (const warning of warnings) warn(warning);
    if (hub) note(`The hub at ${hub.url} accepts the key "${hub.keyName}".`);
    print(
      `Registered "${name}" with ${client} (${scope} scope)${file ? ` in ${file}` : ""}. ` +
        "Restart the agent to load it.",
    );
    return Exit.done;
  },
});

export const mcpCommand = defineGroup({
  name: "mcp",
  summary: "Record and grade traces from inside an agent",
  commands: [serve, install],
});
