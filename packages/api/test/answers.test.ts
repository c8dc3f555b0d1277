import fc from "fast-check";
import { expect, test } from "vitest";
import { fence, openAcme } from "./acme.ts";

const IMPORTS = 'import { Button, fail, keep, Link, load, post, send, store } from "acme";\n';
const listNames = (api, answer) => api.checkAnswer({ answer }).findings.map(({ name }) => name);

test("each kind of invented name is found, with the nearest real one", async () => {
  const api = await openAcme();
  const cases = [
    ['import { x } from "acme/cookies";', "acme/cookies", "acme/cookie"],
    ['await import("acme/limit");', "acme/limit"],
    ['import { getCookie } from "acme";', "getCookie from acme", "getCookie from acme/cookie"],
    ['export { sendd } from "acme";', "sendd from acme", "send"],
    ['import App from "acme";', "default from acme", "App"],
    ['const { routePaths } = require("acme");', "routePaths from acme", "routePath"],
    ['import * as acme from "acme";\nlet x: acme.Option;', "Option from acme", "Options"],
    ['app.get("/", (ctx) => ctx.req.headers);', "Request.headers", "header"],
    ['app.get("/", ({ req: { body } }) => body);', "Request.body"],
    ["new App({ host: 1 });", "App({ host: … })"],
    ['const { App: Mine } = require("acme");\nnew Mine({ host: 1 });', "App({ host: … })"],
    ["new App({ retry: { attempt: 1 } });", "App({ retry: { attempt: … } })", "attempts"],
    ["new App({ routes: [{ url: 1 }] });", "App({ routes: { url: … } })"],
    ["const settings = { host: 1 };\nnew App(settings);", "App({ host: … })"],
    [`${IMPORTS}send({ any: 1 }, { host: 1 });`, "send({ host: … })"],
    [`${IMPORTS}store({ action: {} });`, "store({ action: … })", "actions"],
    [`${IMPORTS}<Button label="a" size={2} key="k" data-x="y" />;`, "Button({ size: … })"],
    ["app.listen({\n  ...\n});\nfoo(...);", "App.listen"],
  ];
  for (const [code, name, nearest] of cases) {
    const { findings } = api.checkAnswer({ answer: fence(code) });
    expect(
      findings.map((one) => [one.problem, one.name, one.nearest]),
      code,
    ).toEqual([["unknown", name, nearest]]);
  }
});

test("a deprecated name is reported with its note", async () => {
  const api = await openAcme();
  const code = `${IMPORTS}post();\nnew App({ listenOn: 1 });\napp.get("/", (c) => c.req.route);
app.on(unknownHandler);\napp.on(next, fail);`;
  const { findings } = api.checkAnswer({ answer: fence(code) });
  expect(findings.map(({ line, problem, name, advice }) => [line, problem, name, advice])).toEqual([
    [3, "deprecated", "post from acme", "Use send."],
    [4, "deprecated", "App({ listenOn: … })", "Use port."],
    [5, "deprecated", "Request.route", "Use routePath instead."],
    [7, "deprecated", "App.on", "Pass one object."],
  ]);
});

test("where there is doubt, nothing is said", async () => {
  const api = await openAcme();
  const answers = [
    fence('import { anything } from "other";\nanything.goes({ here: 1 });\n[].nope();'),
    fence('import "acme/theme.css";'),
    fence(`${IMPORTS}load().reason;`),
    fence(`${IMPORTS}fail().status;`),
    fence(`${IMPORTS}new Link().inherited();`),
    fence(
      'import { each, handle } from "acme";\neach((one) => one.title);\nhandle((one) => one.code);',
    ),
    fence(`${IMPORTS}keep({ a: 1 }).b;`),
    fence('app.get("/", (c) => c.vars.user + c.data.body);'),
    fence('app.decorate("db", db);\napp.db.query();'),
    fence("app.cache = new Map();\napp.cache.clear();"),
    fence(
      'declare module "acme" { interface Request { user: string } }\napp.get("/", (c) => c.req.user);',
    ),
    fence('import auth from "acme-auth";\nauth(app);\napp.get("/", (c) => c.req.user);'),
    `With the storage plug-in:\n\n${fence(`${IMPORTS}store({ persist: true });`)}`,
    `Given an OpenApiApp:\n\n${fence("app.doc();")}`,
    fence("class Mine extends App { extra() {} }\nnew Mine().extra();"),
    fence("const one = new App();\none.get();\nconst one = express();\none.listen();"),
    `${fence("const app = express();")}\n${fence("app.listen(3000);")}`,
    fence("app.listen(3000)", "python"),
    fence("TypeError: app.listen is not a function", ""),
    fence("// @ts-expect-error\napp.listen();"),
    fence("// BAD\napp.listen();\n\n// GOOD\napp.get();"),
    `Don't do this:\n\n${fence("app.listen();")}`,
    fence("- app.listen();\n+ app.get();", "diff"),
    `${fence('import * as a from "acme";')}\nIn Acme Mini:\n\n${fence("a.trim(a.text());")}`,
  ];
  for (const answer of answers) expect(listNames(api, answer), answer).toEqual([]);
});

test("code is found in diffs, untagged blocks and components, as people save them", async () => {
  const api = await openAcme();
  const answers = [
    fence("- app.get();\n+ app.listen();", "diff"),
    fence("app.listen();", ""),
    fence("@Hook(app.listen())\nport: number;"),
    fence("<template><p /></template>\n<script setup>\napp.listen();\n</script>", "vue"),
    `\uFEFF${fence("app.listen();", "JavaScript").replaceAll("\n", "\r\n")}`,
    `1. Start it:\n\n   \`\`\`js\n   app.listen();\n   \`\`\`\n`,
    `${fence("export const server = new App();")}\nThen:\n\n${fence("server.listen();")}`,
  ];
  for (const answer of answers) expect(listNames(api, answer), answer).toEqual(["App.listen"]);
});

test("importing a name, or warning against it, is not using the product", async () => {
  const api = await openAcme();
  const uses = (answer) => api.checkAnswer({ answer }).usesProduct;
  expect(uses(fence(`${IMPORTS}send({});`))).toBe(true);
  expect(uses(fence(`${IMPORTS}console.log(1);`))).toBe(false);
  expect(uses(`Don't do this:\n\n${fence("app.get();")}`)).toBe(false);
  expect(uses("Call `app.get()`.")).toBe(false);
});

test("what one answer declares cannot reach the next", async () => {
  const api = await openAcme();
  const added = 'declare module "acme" { interface App { listen(): void } }\nconst app = 1;';
  expect(listNames(api, fence(added))).toEqual([]);
  expect(listNames(api, fence("app.listen();"))).toEqual(["App.listen"]);
});

test("code that is too large, too deep or trips the compiler is marked as unread, and the next is read", async () => {
  const api = await openAcme();
  for (const code of ["app.get();\n".repeat(30_000), "(".repeat(50_000), "app.a;".repeat(501)]) {
    expect(api.checkAnswer({ answer: fence(code) })).toMatchObject({ unread: "too-large" });
  }
  expect(api.checkAnswer({ answer: fence("app.get();\n@ namespace await") })).toEqual({
    usesProduct: false,
    findings: [],
    unread: "compiler-failed",
  });
  expect(listNames(api, fence("app.listen();"))).toEqual(["App.listen"]);
});

test("any jumble of real names is read without a fault, the same way twice", async () => {
  const api = await openAcme();
  const pieces =
    'app .get App new ( ) { } [ ] , ; => c ... < > / import from "acme" * as = const : \n require export default class extends'.split(
      " ",
    );
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 25 }), (words) => {
      const answer = fence(words.join(" "));
      expect(api.checkAnswer({ answer })).toEqual(api.checkAnswer({ answer }));
    }),
    { seed: 15, numRuns: 300 },
  );
});

test("a page about the past, or about a later release, has no findings", async () => {
  const api = await openAcme();
  const lines = (file, lead) =>
    api
      .checkPage({ file, text: `# Title\n\n${lead}\n\n${fence("app.listen();")}` })
      .findings.map(({ line }) => line);
  expect(lines("guide.md", "Added in 2.0.")).toEqual([6]);
  expect(lines("guide.md", "Added in v2.2.")).toEqual([]);
  expect(lines("guide.md", "What follows is only valid for older versions.")).toEqual([]);
  expect(lines("CHANGELOG.md", "Start it.")).toEqual([]);
});

test("a page's block for another product, beside this one's, has no findings", async () => {
  const api = await openAcme();
  const count = (label) =>
    api.checkPage({
      file: "guide.md",
      text: `${fence("// Express\napp.listen();")}\n${fence(`// ${label}\napp.get();`)}`,
    }).findings.length;
  expect([count("Acme"), count("Routes")]).toEqual([0, 1]);
});
