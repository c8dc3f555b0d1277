import { createHash } from "node:crypto";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { makeFolder } from "@pickled/testkit";
import { dump } from "js-yaml";
import { describe, expect, onTestFinished, test } from "vitest";
import { loadProject, readSource } from "../src/index.ts";
import { base, build, failure, load } from "./helpers.ts";

async function read(docs, { files, env, config, signal } = {}) {
  return readSource({
    project: await load({ sources: { docs }, ...config }, { files, env }),
    id: "docs",
    signal,
  });
}

const filesOf = ({ documents }) => documents.map(({ file }) => file);

async function serve(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

describe("a file", () => {
  test("hashes the same however it was saved", async () => {
    const source = await read(
      { path: "./my docs/é.md" },
      { files: { "my docs/é.md": "\uFEFFcafé\r\n文档\r\n" } },
    );
    const text = "café\n文档\n";
    const sha256 = createHash("sha256").update(text).digest("hex");
    expect(source).toMatchObject({
      text,
      sha256,
      bytes: 13,
      documents: [{ file: "my docs/é.md", text }],
    });
  });

  test("of 2 MB arrives whole with no setting", async () => {
    expect((await read({ path: "a" }, { files: { a: "x".repeat(2 ** 21) } })).bytes).toBe(2 ** 21);
  });

  test.each([
    [{ path: "./gone.md" }, "Cannot read gone.md: it does not exist"],
    [{ path: "blank.md" }, "blank.md is empty"],
    [{ path: "docs/a.md", maxBytes: 4 }, "maxBytes of 4 bytes"],
    [{ path: "docs" }, 'codebase: "docs/**/*.md"'],
    [{ path: "wide.txt" }, "UTF-16"],
    [{ path: "pickled.yml" }, "no agent may see"],
    [{ codebase: "*.txt" }, "wide.txt is not UTF-8"],
    [{ codebase: "gone/**" }, "matches no text file"],
    [{ codebase: "docs/*", maxBytes: 7 }, "maxBytes of 7 bytes"],
  ])("%j is an error with no absolute path: %s", async (source, words) => {
    const files = {
      "blank.md": " \n",
      "docs/a.md": "12345",
      "docs/b.md": "12345",
      "wide.txt": Buffer.from("\uFEFFa", "utf16le"),
    };
    const { message } = await failure(read(source, { files }));
    expect(message).toContain(words);
    expect(message).not.toContain("pk-");
  });
});

describe("a codebase", () => {
  const files = {
    ".gitignore": "out/\n",
    ".github/notes.md": "n",
    "README.md": "r",
    "node_modules/x/a.ts": "x",
    "src/b.ts": "b\n",
    "src/a.ts": "a\n",
    "src/a.test.ts": "t",
    "src/[id]/page.ts": "p",
    "src/out/c.ts": "c",
    "src/logo.png": Buffer.from([0x89, 0x50, 0, 1]),
  };

  test("is sorted and labelled", async () => {
    const { text } = await read({ codebase: "./src/*.ts", exclude: ["**/*.test.ts"] }, { files });
    expect(text).toBe("==> src/a.ts <==\na\n\n==> src/b.ts <==\nb\n");
  });

  test.each([
    [{ codebase: "**/*", exclude: ["./src/a*"] }, ["README.md", "src/[id]/page.ts", "src/b.ts"]],
    [{ codebase: "**/*", exclude: ["src/"] }, ["README.md"]],
    [{ codebase: "src", exclude: ["*.test.ts"] }, ["src/[id]/page.ts", "src/a.ts", "src/b.ts"]],
    [{ codebase: "{README.md,src/b.ts,.github/*}" }, [".github/notes.md", "README.md", "src/b.ts"]],
    [{ codebase: "{**/*.md,src/b.*}" }, ["README.md", "src/b.ts"]],
    [{ codebase: "src/\\[id\\]/*.ts" }, ["src/[id]/page.ts"]],
    [{ codebase: "src/out/*" }, ["src/out/c.ts"]],
  ])("%j matches %j", async (source, expected) => {
    expect(filesOf(await read(source, { files }))).toEqual(expected);
  });

  test("leaves out the answer key, also behind links, and links that leave the project", async () => {
    const builds = [
      {
        ...build,
        verifier: { ...build.verifier, hidden: "held" },
        referenceSolution: { patch: "a.patch" },
      },
    ];
    const keys = {
      ".env": "A=1",
      ".pickled/j": "j",
      "a.patch": "p",
      "held/t.js": "t",
      "pickled.yml.bak": "b",
    };
    const sources = { docs: { codebase: "{**/*,.*,.*/*}" } };
    const project = await load({ sources, builds }, { files: { ...keys, "a.md": "a" } });
    symlinkSync("a.md", join(project.dir, "b.md"));
    symlinkSync("a.patch", join(project.dir, "c.md"));
    symlinkSync(join(makeFolder({ x: "outside" }), "x"), join(project.dir, "d.md"));
    symlinkSync("gone", join(project.dir, "e.md"));
    expect(filesOf(await readSource({ project, id: "docs" }))).toEqual(["a.md", "b.md"]);
  });

  test("may be a folder whose name reads as a pattern", async () => {
    const source = await read(
      { codebase: "app/[id]" },
      { files: { "app/[id]/page.tsx": "a", "app/i/b.ts": "b" } },
    );
    expect(filesOf(source)).toEqual(["app/[id]/page.tsx"]);
  });

  test("may lie above the config's folder", async () => {
    const sources = { docs: { codebase: "../src/*.ts", exclude: ["**/*.test.ts"] } };
    const path = join(
      makeFolder({ ...files, "evals/pickled.yml": dump({ ...base, sources }) }),
      "evals",
    );
    const source = await readSource({ project: await loadProject({ path }), id: "docs" });
    expect(filesOf(source)).toEqual(["../src/a.ts", "../src/b.ts"]);
  });
});

describe("a URL", () => {
  test("is followed through redirects, and its HTML becomes Markdown", async () => {
    const page = `<!DOCTYPE html><html><head><title>T</title><style>p{}</style></head><body><h1>Kiln &amp; café</h1>
      <script>track()</script><p>Set max_retries to [3] or *.</p><ul><li><a href="/x">More</a></li></ul>
      <pre class="hl"><code class="language-sh"><span>npm</span> <span>i kiln</span>\nkiln &lt;dir&gt;</code></pre>
      <pre><span>a</span> &lt; b\nc</pre></body></html>`;
    const url = await serve((request, response) => {
      if (request.url === "/") response.writeHead(302, { location: "/page" }).end();
      else
        response
          .writeHead(200, { "content-type": "text/html; charset=iso-8859-1" })
          .end(Buffer.from(page, "latin1"));
    });
    const { text } = await read({ url });
    expect(text).toMatch(/^# Kiln & café\n\nSet max_retries to \[3\] or \*\.\n\n- \[More\]\(\/x\)/);
    expect(text).toContain("```sh\nnpm i kiln\nkiln <dir>\n```");
    expect(text).toContain("a < b\nc");
    expect(text).not.toMatch(/track|DOCTYPE|span/);
  });

  test.each([
    ["answered 404", (response) => response.writeHead(404).end("private words")],
    ["is empty", (response) => response.writeHead(204).end()],
    ["redirects too often", (response) => response.writeHead(302, { location: "/" }).end()],
    [
      "maxBytes of 1 KiB",
      (response) =>
        response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync("x".repeat(1e6))),
    ],
    ["is not text", (response) => response.end(Buffer.from([1, 0, 2]))],
    ["Use an HTML, Markdown or text page", (response) => response.end("%PDF-1.4")],
    ["user name and password", (response) => response.writeHead(401).end()],
    ["connection was cut", (response) => response.write("half", () => response.destroy())],
  ])("is an error that says: %s", async (words, reply) => {
    const url = await serve((_request, response) => reply(response));
    const { message } = await failure(read({ url, maxBytes: 1024 }));
    expect(message).toContain(words);
    expect(message).not.toContain("private words");
  });

  const latin1 = (text) => Buffer.from(text, "latin1");

  test.each([
    ["text/html", latin1('<meta charset="Shift_JIS"><p>\x93\xfa\x96\x7b'), "日本"],
    ["text/plain; charset=windows-1252", latin1("caf\xe9 \x93\x80\x94"), "café “€”"],
    ["text/plain; charset=binary", "café", "café"],
    ["text/plain", Buffer.from("\uFEFFcafé", "utf16le"), "café"],
    ["", "<!DOCTYPE html><script>track()</script><p>max_<wbr>re&shy;tries", "max_retries"],
    ["text/html", "<p>Logo</p>\n\n# Kiln\n\n`Queue<Job>`", "<p>Logo</p>\n\n# Kiln\n\n`Queue<Job>`"],
  ])("served as %j reads as its author wrote it (%#)", async (type, body, expected) => {
    const url = await serve((_request, response) =>
      response.writeHead(200, { "content-type": type }).end(body),
    );
    expect((await read({ url })).text.trim()).toBe(expected);
  });

  test("follows a refresh tag, and keeps its password from another origin", async () => {
    const moveTo = (response, target) =>
      response
        .writeHead(200, { "content-type": "text/html" })
        .end(`<meta http-equiv="Refresh" content="0; URL='${target}'"><p>Redirecting…`);
    const other = await serve((request, response) =>
      response.end(`Here: ${request.headers.authorization}`),
    );
    const logins = [];
    const host = await serve((request, response) => {
      logins.push(request.headers.authorization);
      moveTo(response, { "/": "latest/", "/latest/": other }[request.url] ?? `${request.url}x`);
    });
    expect((await read({ url: host.replace("//", "//me:100%@") })).text).toBe("Here: undefined");
    expect(logins).toEqual(Array(2).fill(`Basic ${btoa("me:100%")}`));
    expect((await failure(read({ url: `${host}/loop` }))).message).toContain("redirects too often");
  });

  test("that stalls meets its time limit, or the caller's signal", async () => {
    const url = await serve((_request, response) => response.write("start"));
    expect((await failure(read({ url, timeout: 0.2 }))).message).toContain("timed out after 0.2 s");
    await expect(read({ url }, { signal: AbortSignal.timeout(200) })).rejects.toMatchObject({
      name: "TimeoutError",
    });
  });

  test("sends its credentials and never shows them", async () => {
    const host = await serve((request, response) =>
      response.end(`${request.url.length} ${request.headers.authorization}`),
    );
    const url = `${host.replace("//", "//me:pw@")}/?t=\${DOCS_TOKEN}`;
    const source = await read({ url }, { env: { DOCS_TOKEN: "hunter2-hunter2" } });
    expect(source.text).toBe(`19 Basic ${btoa("me:pw")}`);
    expect([source.location, ...filesOf(source)]).toEqual(Array(2).fill(`${host}/?t=[redacted]`));
  });
});
