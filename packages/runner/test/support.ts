import { loadProject } from "@pickled/config";
import { makeFolder, writeFiles } from "@pickled/testkit";
import { startModelServer } from "@pickled/testkit/model-server";
import { onTestFinished } from "vitest";
import { RIGHT, suiteConfig } from "../../../apps/cli/test/support/suite.ts";
import { runTasks } from "../src/index.ts";

export { RIGHT, suiteConfig };

/** A project and a scripted model, run in this process. `config` and `reply` can be changed. */
export async function openSuite({ config = suiteConfig(), files = {}, reply = () => RIGHT } = {}) {
  const dir = makeFolder({ "README.md": `# acme\n\n${RIGHT}\n`, ...files });
  const server = await startModelServer({ reply: (request) => suite.reply(request) });
  onTestFinished(() => server.close());
  const env = {
    PATH: process.env.PATH,
    ANTHROPIC_API_KEY: "sk-dummy-key-for-tests",
    ANTHROPIC_BASE_URL: server.url,
    OPENAI_API_KEY: "sk-dummy-key-for-tests",
    OPENAI_BASE_URL: server.url,
  };
  const suite = {
    dir,
    config,
    server,
    reply,
    /** The notices and warnings of the last run. */
    said: "",
    write: (more) => writeFiles(dir, more),
    load() {
      writeFiles(dir, { "pickled.yml": JSON.stringify(suite.config) });
      return loadProject({ path: dir, env });
    },
    async run(options = {}) {
      suite.said = "";
      const onEvent = ({ message }) => {
        if (message) suite.said += `${message}\n`;
      };
      return runTasks({ project: await suite.load(), kind: "questions", onEvent, ...options });
    },
  };
  return suite;
}
