import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { makeFolder } from "@pickled/testkit";
import { listen } from "@pickled/testkit/loopback";
import { onTestFinished } from "vitest";

/** A page on loopback, over HTTPS, which is all that Claude Code's WebFetch speaks. */
export async function startSite(status: number, text: string) {
  const cwd = makeFolder();
  const options = "req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=site";
  execFileSync("openssl", [...options.split(" "), "-addext", "subjectAltName=IP:127.0.0.1"], {
    cwd,
    stdio: "ignore",
  });
  const [key, cert] = ["key", "cert"].map((name) => readFileSync(join(cwd, name)));
  const site = await listen(
    createServer({ key, cert }, (_, response) => response.writeHead(status).end(text)),
  );
  onTestFinished(site.close);
  return { url: `${site.url.replace("http", "https")}/install`, certificate: join(cwd, "cert") };
}
