import { basename, join } from "node:path";
import { asRecord, readTextFile } from "@pickled/system/internal";
import { parse as parseToml } from "smol-toml";
import type { Mapping } from "../yaml/values.ts";

export interface Manifest {
  name: string;
  description?: string;
  /** The usual ways to install a package of this kind, the likeliest first. */
  installs: string[];
  /** No manifest gave the name. */
  isGuess?: boolean;
}

interface ManifestKind {
  file: string;
  read(text: string): Mapping;
  installers: string[];
}

function readPyproject(text: string): Mapping {
  const { project, tool } = parseToml(text);
  return { ...asRecord(asRecord(tool).poetry), ...asRecord(project) };
}

function readCargo(text: string): Mapping {
  const { package: crate, workspace } = parseToml(text);
  const own = asRecord(crate);
  const shared = asRecord(asRecord(workspace).package);
  return {
    name: own.name,
    description: typeof own.description === "string" ? own.description : shared.description,
  };
}

function readGoModule(text: string): Mapping {
  const path = /^\s*module\s+"?([^\s"]+)/m.exec(text)?.[1];
  return { name: path && basename(path.replace(/\/v\d+$/, "")), installName: path };
}

const KINDS: ManifestKind[] = [
  {
    file: "package.json",
    read: (text) => asRecord(JSON.parse(text)),
    installers: ["npm install", "npm i", "pnpm add", "yarn add"],
  },
  {
    file: "pyproject.toml",
    read: readPyproject,
    installers: ["pip install", "uv add", "pipx install"],
  },
  { file: "Cargo.toml", read: readCargo, installers: ["cargo add", "cargo install"] },
  { file: "go.mod", read: readGoModule, installers: ["go get", "go install"] },
];

function oneLine(value: unknown): string | undefined {
  return (typeof value === "string" && value.replace(/[\s\p{Cc}]+/gu, " ").trim()) || undefined;
}

/** What the folder's first usable manifest says, else the folder's name. */
export async function readManifest(dir: string): Promise<Manifest> {
  for (const { file, read, installers } of KINDS) {
    // A missing or broken manifest is no reason to refuse a starter file.
    const fields = await readTextFile({ path: join(dir, file), maxBytes: 2 ** 20 })
      .then(read)
      .catch((): Mapping => ({}));
    const name = oneLine(fields.name);
    // A private package.json is mostly a workspace's or a docs site's, and not the product's.
    if (name === undefined || (fields.private && !fields.description)) continue;
    const installs = installers.map(
      (installer) => `${installer} ${oneLine(fields.installName) ?? name}`,
    );
    return { name, description: oneLine(fields.description), installs };
  }
  return { name: oneLine(basename(dir)) ?? "my-product", installs: [], isGuess: true };
}
