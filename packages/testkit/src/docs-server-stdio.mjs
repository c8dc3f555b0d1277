// The stdio face of `startDocsServer`. It relays to the server in the test's process, which records the calls.
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

const headers = { authorization: `Bearer ${process.env.DOCS_TOKEN}` };
const remote = new StreamableHTTPClientTransport(new URL(process.argv[2]), {
  requestInit: { headers },
});
const local = new StdioServerTransport();
remote.onmessage = (message) => local.send(message);
local.onmessage = (message) => remote.send(message).catch(() => process.exit(1));
await remote.start();
await local.start();
