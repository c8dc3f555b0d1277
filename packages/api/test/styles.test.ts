import { openApi } from "@pickled/api";
import { makeFolder } from "@pickled/testkit";
import { expect, test } from "vitest";
import { fence, installed, openAcme } from "./acme.ts";

const listNames = (api, answer) => api.checkAnswer({ answer }).findings.map(({ name }) => name);
const open = (name, files) => openApi({ dir: makeFolder(files), packages: [name] });

test("a name that is required or imported late is a use, and may be deprecated", async () => {
  const api = await openAcme();
  const uses = (code) => api.checkAnswer({ answer: fence(code) }).usesProduct;
  expect(uses('const { send } = require("acme");\nsend({});')).toBe(true);
  expect(uses('const { send: go } = await import("acme");\ngo({});')).toBe(true);
  expect(uses('const go = require("acme").fail;\ngo();')).toBe(true);
  expect(uses('const { send: go } = require("acme");')).toBe(false);
  expect(uses('const { send } = require("other");\nsend({});')).toBe(false);
  expect(listNames(api, fence('const { post } = require("acme");\npost();'))).toEqual([
    "post from acme",
  ]);
});

test("a CommonJS build may have more names, and a class that can be called", async () => {
  const exports = { ".": { import: "./index.mjs", require: "./index.cjs" } };
  const files = {
    "index.d.mts": "export default class Pay { constructor(key: string); charge(): void }",
    "index.d.cts":
      "declare function Pay(): void;\ndeclare namespace Pay { class Server {} }\nexport = Pay;",
  };
  const api = await open("pay", installed("pay", { exports }, files));
  expect(listNames(api, fence('const Pay = require("pay");\nnew Pay.Server();'))).toEqual([]);
  const code = 'const pay = require("pay")("key");\npay.charge();\npay.bill();';
  expect(listNames(api, fence(code))).toEqual(["Pay.bill"]);
  expect(listNames(api, fence('const { Setup } = require("pay");'))).toHaveLength(1);
});

test("types that are spread over declarations or packages are still checked", async () => {
  const members = Array.from({ length: 60 }, (_, index) => `m${index}(): void;`).join("");
  const main = `import * as core from "kit-core";
export interface Reply extends core.Reply {}
export interface Tools {}
export interface Tools { ${members} }
export declare const tools: Tools;
export declare const reply: Reply;`;
  const core = "export interface Reply { cookie(options: { secure?: boolean }): void }";
  const api = await open("kit", {
    ...installed("kit", {}, { "index.d.ts": main }),
    ...installed("kit-core", {}, { "index.d.ts": core }),
  });
  const find = (code) => listNames(api, fence(`import { reply, tools } from "kit";\n${code}`));
  expect(find("tools.pluck();\nreply.cookie({ https: true });")).toEqual([
    "Tools.pluck",
    "cookie({ https: … })",
  ]);
});

test("names that an answer gives a meaning of its own are not vetoed", async () => {
  const api = await openAcme();
  const answers = [
    fence("new App({ skipAuth: true });\nhooks.use((config) => config.skipAuth);"),
    fence('declare module "acme" { interface Options { jar: 1 } }\nnew App({ jar: 1 });'),
    fence('import { wrap } from "cache";\nconst a = wrap(new App({ ttl: 1 }));'),
    fence("new App({ bare: 1 });\nhooks.use(sign);\nfunction sign(it) { if (it.bare) go(); }"),
    fence(
      'import * as retry from "retry-acme";\nconst id = retry.attach();\nnew App({ tries: 1 });',
    ),
    fence("app._retry;"),
    fence('jest.mock("acme");\napp.get.mockReturnValue(1);\napp.mockClear();'),
    fence('app["room"] = 1;\napp.room;\napp.hits++;\ndelete app.spare;'),
    fence('schema.static("byName", find);\napp.byName();'),
    fence('client.defineCommand("echo", {});\napp.echoBuffer();'),
    fence('new App({ "--gap": 1 });'),
    fence('import { Button, keep } from "acme";\nconst Mine = keep(Button);\n<Mine size={1} />;'),
    fence('if (typeof app.listen === "function") app.listen();'),
    `If you're on Acme 1:\n\n${fence("app.listen();")}`,
    `There is no such method, so this throws:\n\n${fence("app.listen();")}`,
    `If you still have this, remove it:\n\n${fence("app.listen();")}`,
  ];
  for (const answer of answers) expect(listNames(api, answer), answer).toEqual([]);
  for (const lead of ["On Acme 2:", "On v1.4+:", "In v1 and later:", "On Node 1:"]) {
    expect(listNames(api, `${lead}\n\n${fence("app.listen();")}`), lead).toEqual(["App.listen"]);
  }
  expect(listNames(api, fence("new App({ host: config.host });"))).toEqual(["App({ host: … })"]);
});

test("a type that a hook unwraps, or that only shares the browser's name, is unknown", async () => {
  const types = `export interface Reply { data: unknown }
export declare const hooks: { use(hook: (reply: Reply) => Reply): void };
export declare function get(): Reply;
export declare function useForm<T>(): { [K in keyof T]?: string } & { root?: string };`;
  const api = await open("kit", installed("kit", {}, { "index.d.ts": types }));
  const find = (code) =>
    listNames(api, fence(`import { get, hooks, useForm } from "kit";\n${code}`));
  expect(find("get().name;")).toEqual(["Reply.name"]);
  expect(find("hooks.use((reply) => reply.data);\nget().name;")).toEqual([]);
  expect(find("hooks.use((reply) => reply);\nget().name;")).toEqual(["Reply.name"]);
  expect(find("useForm<FormData>().email;")).toEqual([]);
});

test("a method's parameter that the product declares as generic is the user's own", async () => {
  const types = `type Reducer<A> = (action: A) => void;
export declare function kept<T extends Record<string, Reducer<{ type: string }>>>(all: T): void;
export declare function slice(all: Record<string, Reducer<{ type: string }> | { run: 1 }>): void;`;
  const api = await open("kit", installed("kit", {}, { "index.d.ts": types }));
  const code =
    'import { slice } from "kit";\nslice({ add(one) { one.meta; }, cut: (one) => one.meta });';
  expect(listNames(api, fence(code))).toEqual([]);
  expect(listNames(api, fence(code.replaceAll("slice", "kept")))).toEqual([]);
});

test("level tables, plug-ins and runtimes may add names", async () => {
  const types = `declare function kit(options?: { keepalive?: true; levels?: object }): kit.Store;
declare namespace kit {
  interface Store { get(): void }
}
export = kit;`;
  const api = await open("kit", installed("kit", {}, { "index.d.ts": types }));
  const find = (code) => listNames(api, fence(`import kit from "kit";\n${code}`));
  expect(find("kit({ levels: { fatal: 0 } }).fatal();")).toEqual([]);
  expect(find('import "kit-timezone";\nkit.tz();')).toEqual([]);
  expect(find("kit({ next: {}, params: {} });")).toEqual(["kit({ params: … })"]);
});
