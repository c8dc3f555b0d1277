import { openApi } from "@pickled/api";
import { makeFolder } from "@pickled/testkit";
import { expect, test } from "vitest";
import { fence, installed } from "./acme.ts";

const open = (files) => openApi({ dir: makeFolder(files), packages: ["kit"] });
const openTypes = (types) => open(installed("kit", {}, { "index.d.ts": types }));
const listNames = (api, ...blocks) =>
  api
    .checkAnswer({ answer: blocks.map((code) => fence(code)).join("\n") })
    .findings.map(({ name }) => name);

/** Each case is code, and the one name in it that is proved invented, if any is. */
function expectVetoes(api, start, cases) {
  for (const [code, name] of cases) {
    expect(listNames(api, `${start}\n${code}`), code).toEqual(name ? [name] : []);
  }
}

const SERVER = `
export interface Log { info(text: string): void }
export interface Request { url: string; log: Log }
export declare class Socket { send(): void }
export type Plugin = (server: Server) => void;
export interface Server {
  register(plugin: Plugin): this;
  use(middleware: (socket: Socket) => void): this;
  get(options: { path: string }, handler: (request: Request) => void): this;
  connect(): Socket;
  listen(port: number): void;
}
export declare function create(options?: { plugins?: Plugin[] }): Server;
export declare function mixin(source: object): void;`;

test("a name is not vetoed where unseen code has held its owner, and is where none has", async () => {
  const start = `import { create, mixin, type Request } from "kit";
import other from "./other.js";
const server = create();`;
  const route = "server.get({ path }, (request) => request";
  expectVetoes(await openTypes(SERVER), start, [
    ["server.db;", "Server.db"],
    ["server.listen(other); server.db;", "Server.db"],
    ["server.register(other); server.db;"],
    ["server.register(undeclared()); server.db;"],
    ["server.register((one) => one.listen(1)); server.db;", "Server.db"],
    ["create().register(other).db;"],
    ["create({ plugins: [other] }).db;"],
    ["other(server); server.db;"],
    ["server.db; other(server);", "Server.db"],
    ["Object.assign(server, other); server.db;"],
    ["mixin(other); server.db;"],
    ['import "anything"; server.db;'],
    ['require("./patch"); server.db;'],
    ['import "dotenv/config"; import "./theme.css"; server.db;', "Server.db"],
    ['vi.mock("kit"); server.mockClear();'],
    [`${route}.user);`, "Request.user"],
    [`server.register(other); ${route}.user);`],
    [`server.register(other); ${route}.log.note());`, "Log.note"],
    ["server.register(other); server.get({ path, websocket: true }, () => {});"],
    ["server.register(other); server.connect().user;", "Socket.user"],
    ["server.use(other); server.connect().user;"],
    ["server.use(other); server.db;", "Server.db"],
    ["export const handle = (request: Request) => request.user;"],
    ["export const handle = (request: Request) => request.log.note();", "Log.note"],
    ['server.register(other); import { start } from "kit";', "start from kit"],
  ]);
});

test("a plug-in reaches the blocks that share its owner, and no others", async () => {
  const api = await openTypes(SERVER);
  const first = 'import { create } from "kit";\nconst server = create();\nserver.register(db);';
  expect(listNames(api, first, "server.db;")).toEqual([]);
  expect(listNames(api, first, "const server = create();\nserver.db;")).toEqual(["Server.db"]);

  const blocks = [first.replace("register(db)", "db"), "server.register(db);"];
  expect(listNames(api, ...blocks)).toEqual([]);
  const text = blocks.map((code) => fence(code)).join("\n");
  expect(api.checkPage({ file: "guide.md", text }).findings).toMatchObject([{ name: "Server.db" }]);
});

test("a name is the text's own however the text registers it", async () => {
  expectVetoes(await openTypes(SERVER), 'import { create } from "kit";\nconst a = create();', [
    ['anyCall("shout"); a.shout();'],
    ["anyCall({ shout() {} }); a.shout();"],
    ["a.shout?.();"],
    ["class Mine { static shout = 1 } a.shout; a.should.exist;"],
    ['anyCall({ shout: "data" }); a.shout();', "Server.shout"],
    ["anyCall({ shout: a.shout() });", "Server.shout"],
    ["const hook = (given) => given.quiet; create({ quiet: true });"],
    ["const make = ({ quiet }) => create({ quiet });", "create({ quiet: … })"],
  ]);
});

test("a type that invites additions is held to its names only in a whole program", async () => {
  const api = await openTypes(`
interface Open {}
interface Reply extends Open { send(): void }
interface App extends Open { get(...handlers: ((reply: Reply) => void)[]): void }
declare function kit(): App;
declare namespace kit { function Router(): App; namespace Chat { interface Message {} } }
export = kit;`);
  const route = "app.get((reply) => reply.sendJson());";
  expectVetoes(api, 'const kit = require("kit");', [
    [`const app = kit(); ${route}`, "Reply.sendJson"],
    ["const app = kit(); app.group();", "App.group"],
    [`const app = kit.Router(); ${route}`],
    [`const app = kit(); const flash = require("flash"); ${route}`],
    ["const app = kit(); app.get(signIn, (reply) => reply.user);"],
    ["const app = kit();\n// ...\napp.get((reply) => reply.user);"],
  ]);
  const types = 'import kit from "kit";\nlet a: kit.Chat.Message, b: kit.Chat.Note;';
  expect(listNames(api, types)).toEqual(["Chat.Note"]);
  const heirs = "interface A extends kit.Chat.Message {}\nclass B implements kit.Chat.Memo {}";
  expect(listNames(api, `import kit from "kit";\n${heirs}`)).toEqual(["Chat.Memo"]);
});

test("members that are worked out from an argument are known only where it is", async () => {
  const api = await openTypes(`
interface Base { child(): void }
type Logger<L extends string> = Base & { [K in "info" | L]: () => void };
export declare function make<L extends string = never>(o?: { levels?: Record<L, 1> }): Logger<L>;
export declare function wrap<T>(start: T): Base & { value: T };`);
  expectVetoes(api, 'import { make, wrap } from "kit";', [
    ["make().audit();", "Logger.audit"],
    ["make({ levels: { audit: 1 } }).audit();"],
    ["make(settings).audit();"],
    ["wrap(start).audit();", "wrap.audit"],
  ]);
});

test("a record of the product's own keys leaves its owner closed", async () => {
  const api = await openTypes(`
type Method = "get" | "post";
type Client = { extend(): void } & Record<Method, () => void>;
export declare const client: Client;
export declare const loose: { extend(): void } & Record<string, () => void>;`);
  expectVetoes(api, 'import { client, loose } from "kit";', [
    ["client.get(); client.extend();"],
    ["client.fetch();", "Client.fetch"],
    ["loose.fetch();"],
  ]);
});

test("types that were written by hand are checked against the scripts", async () => {
  const types = `import * as parser from "parser";
export interface Reply { code(): void; send(): void; type(): void }
export interface Request { mediaType: string; json(): void }
export declare const reply: Reply;
export declare const load: { rss: number };
export declare const parse: typeof parser.parse;`;
  const methods = ["code", "send", "type", "mediaType"].map((name) => `Reply.${name} = f;`);
  const api = await open({
    ...installed(
      "kit",
      { dependencies: { parser: "*" } },
      { "index.d.ts": types, "reply.js": methods.join("\n"), "request.js": "Request.json = f;" },
    ),
    ...installed(
      "parser",
      {},
      {
        "index.d.ts": "export declare function parse(options: { limit?: number }): void;",
        "index.js": "exports.parse = (options) => read(options.limit, options.depth);",
        "load.js": "load.rss = 1;\nload.lag = 2;",
      },
    ),
  });
  expectVetoes(api, 'import { load, parse, reply } from "kit";', [
    ["reply.mediaType;"],
    ["load.lag;"],
    ["reply.json();", "Reply.json"],
    ["parse({ depth: 1 });"],
    ["parse({ maxSize: 1 });", "parse({ maxSize: … })"],
  ]);
});

test("a class that copies keys, or that implements the owner, has more than the owner's type", async () => {
  const types = `export declare class Failure { query: string }
export declare class Row { id: number }
export interface Driver { connect(): void }
export declare const driver: Driver;`;
  const api = await open(
    installed(
      "kit",
      { types: "dist/index.d.ts" },
      {
        "dist/index.d.ts": types,
        "dist/pg.d.ts": "export declare class Pg implements Driver {\n  pool: unknown;\n}",
        "dist/index.js": `class Failure {\n  constructor(cause) {\n    Object.assign(this, cause);\n  }\n}
class Row {\n  constructor(id) {\n    this.id = id;\n  }\n}`,
      },
    ),
  );
  expectVetoes(api, 'import { driver, Failure, Row } from "kit";', [
    ["new Failure().code;"],
    ["new Failure().print();", "Failure.print"],
    ["new Row().code;", "Row.code"],
    ["driver.pool;"],
    ["driver.client;", "Driver.client"],
  ]);
});

test("a name that the scripts copy or read in any case, or that the types widen, is real", async () => {
  const types = `export declare class Kit { static version: string }
export declare const TEXT: string;
export declare class Other { id: number }
export declare function at(parts: { year?: number; baseURL?: string }): void;
interface Credentials<User = {}> { user?: User }
export interface Signed<Extra> { credentials: Credentials<object> & Extra }
export declare function inject(o: { credentials?: Credentials; owner?: Credentials }): void;`;
  const script = `for (const type in types) {\n  Kit[type] = types[type];\n}
Other[symbol] = 1;
const findUnit = (unit) => ({ "year": 1, "years": 1 })[unit.toLowerCase()];`;
  const api = await open(installed("kit", {}, { "index.d.ts": types, "index.js": script }));
  expectVetoes(api, 'import { at, inject, Kit, Other } from "kit";', [
    ["Kit.TEXT;"],
    ["Kit.BLOB;", "Kit.BLOB"],
    ["Other.TEXT;", "Other.TEXT"],
    ["at({ Year: 1, YEARS: 2 });"],
    ["at({ baseUrl: 1 });", "at({ baseUrl: … })"],
    ["inject({ credentials: { id: 1 } });"],
    ["inject({ owner: { id: 1 } });", "inject({ owner: { id: … } })"],
    ["expect(() => at({ glorb: 1 })).toThrow();"],
    ["assert.throws(() => at({ glorb: 1 }));"],
    ["expect(at({ glorb: 1 })).toBe(1);", "at({ glorb: … })"],
  ]);
});

test("a name that a script may work out as it runs is not vetoed", async () => {
  const classes = ["Remote", "Logger", "Row", "Router", "Store", "Settings", "Plain"];
  const types = classes.map((name) => `export declare class ${name} { id: number }`).join("\n");
  const script = `class Remote { constructor() { return new Proxy(this, handler); } }
function Logger(options) { for (const level in options.levels) this[level] = makeLog(level); }
class Settings { constructor(files) { mergeDeep(this, files.values); } }
class Row { fill(data) { Object.keys(data).forEach((key) => { this[key] = data[key]; }); } }
for (const verb of ["put", "purge"]) Router.prototype[verb] = route(verb);
KEYS.forEach((key) => { const name = key + "Async"; Object.defineProperty(Store.prototype, name, {}); });`;
  const api = await open(installed("kit", {}, { "index.d.ts": types, "index.js": script }));
  expectVetoes(api, `import { ${classes} } from "kit";`, [
    ["new Remote().anything();"],
    ["new Logger().audit();"],
    ["new Row().title;"],
    ["new Settings().db;"],
    ["new Row().publish();", "Row.publish"],
    ["new Router().purge();"],
    ["new Router().mountAll();", "Router.mountAll"],
    ["new Store().readAsync();"],
    ["new Store().readAll();", "Store.readAll"],
    ["new Plain().purge();", "Plain.purge"],
  ]);
});

test("a model has the user's columns, and a bundler adds a path's ending", async () => {
  const types = `export declare abstract class Model<Columns = any> { save(): Columns }
export declare abstract class Page<T> { goto(): T }
export declare const table: { create(): Model };
export declare const page: Page<1>;`;
  const exports = { ".": "./index.js", "./addons/*": "./addons/*" };
  const files = { "index.d.ts": types, "addons/loader.d.ts": "export declare const load: 1;" };
  expectVetoes(
    await open(installed("kit", { exports }, files)),
    'import { page, table } from "kit";',
    [
      ["table.create().getUser();"],
      ["page.waitForText();", "Page.waitForText"],
      ['import { load } from "kit/addons/loader";'],
      ['import { load } from "kit/addons/saver";', "kit/addons/saver"],
    ],
  );
});

test("a variable of an earlier block is taken as meant only where more than its name says so", async () => {
  const api = await openTypes(`export declare class Store { read(): string }
export declare function load(): Store;
export declare function createStore(): Store;
export default function kit(): Store;`);
  const start = 'import kit, { createStore, load, Store } from "kit";';
  for (const [first, second, isInPage, isInAnswer = isInPage] of [
    ["const res = load();", "res.status(400);", false],
    ["const res = await load();", "const { status } = res;", false],
    ["const res = load();", "res.read(); res.status(400);", true],
    ["const store = createStore();", "store.status();", true],
    ["const myStore = new Store();", "myStore.status();", true],
    ["const app = kit();", "app.status();", true],
    ["const res = new Store();", "res.status(400);", false, true],
    ["", "const res = load(); res.status(400);", true],
  ]) {
    const text = [`${start}\n${first}`, second].map((code) => fence(code)).join("\n");
    const readings = [api.checkPage({ file: "a.md", text }), api.checkAnswer({ answer: text })];
    const found = readings.map(({ findings }) => findings.length > 0);
    expect(found, text).toEqual([isInPage, isInAnswer]);
  }
});
