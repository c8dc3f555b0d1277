import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { readSource } from "../src/index.ts";
import { readHtml } from "../src/sources/html.ts";
import { base, failure, load } from "./helpers.ts";

const html = (body, title = "Kiln") => `<!doctype html><title>${title}</title><body>${body}`;

/** Each value is a body, in which SITE stands for the site's address, or `{ to }`, a redirect. */
async function serveSite(pages) {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    const page = pages[request.url];
    if (page === undefined) return response.writeHead(404).end();
    if (page.to) return response.writeHead(302, { location: page.to }).end();
    const body = page.replaceAll("SITE", url);
    response.setHeader("content-type", /^<!doctype/.test(body) ? "text/html" : "text/plain");
    response.end(request.url.endsWith(".gz") ? gzipSync(body) : body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  const read = async (path, settings = {}) => {
    const project = await load({ sources: { docs: { url: url + path, ...settings } } });
    return readSource({ project, id: "docs" });
  };
  const follow = async (path, settings = {}) => {
    const { documents } = await read(path, { follow: true, ...settings });
    return Object.fromEntries(documents.map(({ file, text }) => [file.slice(url.length), text]));
  };
  return { url, asked, read, follow };
}

describe("follow", () => {
  test("reads what an llms.txt lists on its origin, each page under its own name", async () => {
    const other = await serveSite({ "/a.md": "Theirs." });
    const index = `# Kiln
- [Start](start.md#top): and [again](/docs/start.md "Start")
- [API](<SITE/api (v2).html>) ![Logo](/logo)
- SITE/bare.md, [moved](/moved.md), [alias](/alias.md), [login](/login)
- [Theirs](${other.url}/a.md), [all](/llms-full.txt), [paper](/a.pdf), [post](/blog/one.md)
\`\`\`md
[Example](/example.md)
\`\`\`
`;
    const site = await serveSite({
      "/docs/llms.txt": index,
      "/docs/start.md": "Run kiln warm. See [more](/unlisted.md).",
      "/api%20(v2).html": html("<nav>Menu</nav><main><h1>API</h1></main><footer>Legal</footer>"),
      "/bare.md": "Bare.",
      "/moved.md": { to: `${other.url}/a.md` },
      "/alias.md": { to: "/bare.md" },
      "/login": html('<input type="password">'),
    });
    expect(Object.entries(await site.follow("/docs/llms.txt", { exclude: ["/blog/"] }))).toEqual([
      ["/docs/llms.txt", index.replaceAll("SITE", site.url)],
      ["/docs/start.md", "Run kiln warm. See [more](/unlisted.md)."],
      ["/api%20(v2).html", "# API\n"],
      ["/bare.md", "Bare."],
    ]);
    expect(other.asked).toEqual([]);
  });

  test("reads a sitemap of sitemaps", async () => {
    const { follow, read, url } = await serveSite({
      "/sitemap.xml": `<?xml version="1.0"?>
<sitemapindex><sitemap><loc>SITE/0.xml.gz</loc></sitemap><sitemap><loc>SITE/sitemap.xml</loc></sitemap></sitemapindex>`,
      "/0.xml.gz": `<urlset xmlns="x"><url><loc> SITE/a&amp;b </loc></url>
<!-- <url><loc>SITE/old</loc></url> --><url><loc><![CDATA[SITE/c]]></loc></url></urlset>`,
      "/a&b": "One.",
      "/c": "Two.",
    });
    expect(await follow("/sitemap.xml")).toEqual({ "/a&b": "One.", "/c": "Two." });
    const { text } = await read("/sitemap.xml", { follow: true });
    expect(text).toBe(`==> ${url}/a&b <==\nOne.\n==> ${url}/c <==\nTwo.`);
  });

  const many = Array.from({ length: 501 }, (_, index) => `[p](/${index})`).join("\n");

  test.each([
    ["[a](/a.md) [b](/gone.md)", "/gone.md: the server answered 404. Check the URL. The index"],
    ["[a](/a.md) [b](/soft.md)", '/soft.md is a "page not found" notice'],
    ["[a](/a.md) [b](/long.md)", "lists is larger than its maxBytes"],
    ["[a](https://elsewhere.invalid/a.md)", "lists no page with text"],
    [many, "lists over 500 pages"],
    ["]((".repeat(3000), "lists no page with text"],
  ])("is never cut short in silence (%#)", async (index, words) => {
    const pages = { "/a.md": "A.", "/soft.md": "# 404", "/long.md": "x".repeat(9990) };
    const { follow } = await serveSite({ "/llms.txt": index, ...pages });
    expect((await failure(follow("/llms.txt", { maxBytes: 10_000 }))).message).toContain(words);
  });
});

describe("a page that is served with 200", () => {
  const menu = `<nav>${'<a href="/x">A page of the docs</a>'.repeat(200)}</nav>`;

  test.each([
    ["/a.md", "# Page not found\n\nThere is nothing here.", "page not found"],
    ["/a.md", "Not Found", "page not found"],
    ["/a.md", '{"error": "Not found"}', "page not found"],
    ["/a", html(`${menu}<h1>Oops</h1>`, "404 | Kiln"), "page not found"],
    ["/a", html(`${menu}<p>Sorry, we couldn't find that page.</p>`), "page not found"],
    ["/a", { to: "/404.html" }, "page not found"],
    ["/docs/a", { to: "/" }, "home page"],
    ["/a", html('<form><input type="PASSWORD"></form>'), "login page"],
    ["/a", html("<h1>Sign in to Kiln</h1><button>Continue with SSO</button>"), "login page"],
    ["/a", html("<h1>Welcome</h1><form><button>Continue with email</button></form>"), "login page"],
    ["/a", { to: "/users/sign_in" }, "login page"],
    ["/llms.txt", html("<h1>Kiln</h1><p>A build cache.</p>"), "not an llms.txt"],
    ["/a", html("<h1>Kiln</h1><p>Loading…</p>"), "JavaScript"],
    ["/a", html("<p>Checking your browser.</p>", "Just a moment..."), "check for bots"],
  ])("at %s is refused (%#)", async (path, page, words) => {
    const elsewhere = { "/": "Home.", "/404.html": "Sorry.", "/users/sign_in": html("Hello.") };
    const { read } = await serveSite({ [path]: page, ...elsewhere });
    expect((await failure(read(path))).message).toContain(words);
  });

  test.each([
    ["/errors", "# Not Found\n\nHandle it so:\n\n```js\napp.notFound()\n```"],
    ["/status/404", "# 404 Not Found\n\nThe server has no such resource."],
    ["/cache", "If the cache is not found, run kiln warm."],
    ["/cli", html("<h1>Log in</h1><p>Run <code>kiln login</code>.</p>")],
    ["/input", html('<h1>Input</h1><input type="password"><pre>Input({ type })</pre>')],
    ["/data", html("<h1>Loading data</h1><p>Call <code>load()</code>.</p>")],
  ])("at %s is the docs", async (path, page) => {
    const { read } = await serveSite({ [path]: page });
    expect((await read(path)).bytes).toBeGreaterThan(20);
  });
});

const LINES = ["// note", "", "  warm(1)"];
const mark = (markUp, separator = "") => LINES.map(markUp).join(separator);

test.each([
  `<pre><code>${mark((line) => `<span class="line">${line}</span>`, "\n")}</code></pre>`,
  `<pre><code>${mark((line) => `<span class="line">${line}</span>`)}</code></pre>`,
  `<pre><code>${mark((line) => `<span data-line>${line}</span>`)}</code></pre>`,
  `<pre><code>${mark((line) => `<span style="display:flex"><span>${line}\n</span></span>`)}</code></pre>`,
  `<pre>${mark((line) => `<div class="token-line">${line}<br></div>`)}<button>Copy</button></pre>`,
  `<pre>${mark((line) => `<div>${line || '<span style="display:inline-block">\n</span>'}<br></div>`)}</pre>`,
  `<pre>${mark((line) => `<div class="ec-line"><div class="code">${line || "\n"}</div></div>`)}</pre>`,
  `<pre>${mark((line, index) => `<span class="linenos">${index + 1}</span>${line}`, "\n")}</pre>`,
  `<pre><ol>${mark((line) => `<li>${line.replaceAll(" ", "&nbsp;")}</li>`)}</ol></pre>`,
  `<div><code>${mark((line) => `<span class="highlight-line">${line}</span>`)}</code></div>`,
  `<div class="cm-content">${mark((line) => `<div class="cm-line">${line || "<br>"}</div>`)}</div>`,
  `<table><tr><td><pre>1\n2\n3</pre></td>\n<td>\n<pre>${LINES.join("\n")}</pre></td></tr></table>`,
  `<table>\n${mark((line) => `<tr>\n<td class="blob-num"></td><td>${line}</td></tr>`, "\n")}</table>`,
])("a code block keeps its lines: %s", (markUp) => {
  expect(readHtml(html(markUp), "page").markdown).toBe(`\`\`\`\n${LINES.join("\n")}\n\`\`\`\n`);
});

test("each of Sphinx's reference entries is a section", () => {
  const entry = (name, body) => `<dl><dt class="sig">${name}</dt><dd>${body}</dd></dl>`;
  const page = html(entry("Kiln", `<p>A cache.</p>${entry("warm()", "<p>Fills it.</p>")}`));
  expect(readHtml(page, "page").markdown).toBe(
    "##### Kiln\n\nA cache.\n\n###### warm()\n\nFills it.\n",
  );
});

test("a context's list of sources is read as one, with each file under its name", async () => {
  const sources = { guide: { path: "a.md" }, all: { codebase: "*.md" } };
  const contexts = (source) => ({ ...base.contexts, both: { mode: "inject", source } });
  const files = { "a.md": "A.", "b.md": "B." };
  const project = await load({ sources, contexts: contexts(["guide", "all"]) }, { files });
  expect(await readSource({ project, id: project.config.contexts.both.source })).toMatchObject({
    id: "guide + all",
    location: "a.md, *.md",
    text: "==> a.md <==\nA.\n==> b.md <==\nB.",
  });
  const one = await load({ sources, contexts: contexts(["guide"]) }, { files });
  expect(one.config.contexts.both.source).toBe("guide");
  const { message } = await failure(load({ sources, contexts: contexts(["guide", "al"]) }));
  expect(message).toContain('names the source "al"');
});
