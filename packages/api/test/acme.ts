import { openApi } from "@pickled/api";
import { makeFolder } from "@pickled/testkit";

export const installed = (name, manifest, files) =>
  Object.fromEntries(
    Object.entries({
      "package.json": JSON.stringify({ name, version: "2.1.0", ...manifest }),
      ...files,
    }).map(([path, text]) => [`node_modules/${name}/${path}`, text]),
  );

const INDEX = `
import type { Socket } from "not-installed";
export interface Request { header(name: string): string; raw: unknown;
  /** @deprecated Use {@link routePath} instead. */ route: string }
export interface Variables {}
export interface Context<T = { title: string }> { req: Request; vars: Variables; data: T; text(body: string): void }
export interface Hooks {}
export interface StoreOptions extends Hooks { actions?: object }
export interface Options { port?: number; retry?: { attempts?: number }; routes?: { path: string }[];
  /** @deprecated Use port. */ listenOn?: number }
export declare class App {
  constructor(options?: Options);
  get(path: string, handler: (c: Context) => unknown): this;
  on(handler: object): void;
  /** @deprecated Pass one object. */
  on(next: () => void, fail: () => void): void;
  decorate(name: string, value: unknown): void;
}
export declare class Failure { message: string }
export declare class HttpFailure extends Failure { status: number }
export declare class Link extends Socket { open(): void }
export declare function fail(): Failure;
export declare function load(): { kind: "ok"; value: number } | { kind: "bad"; reason: string };
export declare function send(body: Record<string, unknown>, options?: Partial<Options>): void;
export declare function keep<T>(value: T): T;
export declare function each<T extends { id: string }>(visit: (item: T) => void, more?: T): void;
export declare function handle<T extends Failure>(visit: (failure: T) => void): void;
export declare function store(options: StoreOptions): void;
export declare function Button(props: { label: string }): unknown;
export declare function routePath(c: Context): string;
/** @deprecated Use send. */
export declare function post(): void;
export declare function text(): { trim(): void };
`;

export const ACME = installed(
  "acme",
  {
    type: "module",
    exports: { ".": "./index.js", "./cookie": "./cookie.js", "./mini": "./mini.js" },
  },
  {
    "index.d.ts": INDEX,
    "index.js": 'throw new Error("The product was run.");',
    "cookie.d.ts": "export declare function getCookie(name: string): string;",
    "mini.d.ts":
      "export declare function text(): object; export declare function trim(x: object): void;",
  },
);

export const PRELUDE = 'import { App } from "acme";\ndeclare const app: App;';

export const openAcme = (options = {}) =>
  openApi({ dir: makeFolder(ACME), packages: ["acme"], prelude: PRELUDE, ...options });

export const fence = (code, language = "ts") => `\`\`\`${language}\n${code}\n\`\`\`\n`;
