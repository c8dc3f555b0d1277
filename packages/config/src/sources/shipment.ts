import { realpathSync } from "node:fs";
import { basename, dirname, posix, relative, resolve } from "node:path";
import type { SourceDocument } from "@pickled/scoring";
import {
  findRepositoryRoot,
  InputError,
  isPickledOutput,
  isWithin,
  sha256,
  tryStat,
} from "@pickled/system/internal";
import type { Project, Shipment, ShippedFile, SourceSpec, SourceText } from "../types.ts";
import { answerKeyTest, projectPath, readFileSource } from "./file.ts";
import { findSkillFolders, readSkill, SKILL_FILE } from "./skills.ts";

type ProjectSource = Extract<SourceSpec, { kind: "project" }>;

/** The names under which agents take a file for instructions. */
export const INSTRUCTION_FILE = /(^|\/)((AGENTS(\.override)?|CLAUDE(\.local)?|GEMINI)\.md)$/;
const AGENT_SETTINGS = /(^|\/)(\.(git|claude|agents|codex|gemini|opencode)\/|opencode\.jsonc?$)/;

const refuse = (message: string): InputError => new InputError({ code: "bad-files", message });

/** The paths that a text pulls in with `@path`, outside its code. */
function listImports(text: string): string[] {
  const prose = text.replace(/^ *(```|~~~).*?^ *\1|`[^`\n]*`/gms, "");
  return [...prose.matchAll(/(?<=^|\s)@([^\s#]+)/g)].map(([, path]) => path as string);
}

/** What the instructions import, at any depth, each at its place beside them. */
async function readImports(
  project: Project,
  { maxBytes }: ProjectSource,
  instructions: SourceDocument,
): Promise<ShippedFile[]> {
  const home = dirname(resolve(project.dir, instructions.file));
  const files: ShippedFile[] = [];
  const documents = [instructions];
  for (const { file, text } of documents) {
    for (const written of listImports(text)) {
      const path = resolve(project.dir, dirname(file), written);
      if (!tryStat(path)?.isFile()) continue;
      if (documents.some((one) => one.file === projectPath(project, path))) continue;
      if (!isWithin(path, home))
        throw refuse(`${file} imports @${written}, outside the instructions' folder. Move it in.`);
      const document = await readFileSource(project, { path, maxBytes });
      documents.push(document);
      const placed = { path: relative(home, path), content: document.text, isImported: true };
      files.push({ file: document.file, ...placed });
    }
  }
  return files;
}

async function readSkills(project: Project, { skills }: ProjectSource): Promise<ShippedFile[]> {
  const folders = skills.flatMap((written) => {
    const path = resolve(project.dir, written);
    const found = findSkillFolders(basename(path) === SKILL_FILE ? dirname(path) : path);
    if (found.length > 0) return found;
    throw refuse(
      `${written} holds no ${SKILL_FILE}. Name a skill's folder, or a folder of skills.`,
    );
  });
  const isAnswerKey = answerKeyTest(project);
  const label = (path: string): string => projectPath(project, path) || ".";
  const byName = new Map<string | undefined, { folder: string; files: ShippedFile[] }>();
  for (const folder of new Set(folders)) {
    const homes = [findRepositoryRoot(project.dir) ?? project.dir, folder];
    const mayShip = (path: string): boolean =>
      !isAnswerKey(path) &&
      !isPickledOutput(path) &&
      homes.some((home) => isWithin(path, realpathSync(home)));
    const files = await readSkill({ folder, label, mayShip });
    const name = files[0]?.skill;
    const main = files.find(({ path }) => path === SKILL_FILE);
    if (String(main?.content).trim() === "")
      throw refuse(`${main?.file} is empty. Give it some text.`);
    const twin = byName.get(name)?.folder;
    if (twin)
      throw refuse(`${label(twin)} and ${label(folder)} are both named "${name}". Rename one.`);
    byName.set(name, { folder, files });
  }
  return [...byName.values()].flatMap(({ files }) => files);
}

/** A source's file lies where it does in the project, and a web page under `docs/`. */
function placeDocument(file: string): string {
  if (!/^https?:\/\//i.test(file)) return posix.normalize(file).replace(/^(\.\.\/)+/, "");
  const path = new URL(file).pathname.replace(/\/$/, "/index").replace(/\.html?$/, "");
  return posix.join("docs", /\.(mdx?|txt|rst|json|ya?ml)$/.test(path) ? path : `${path}.md`);
}

/** The files that a `project` context hands over. `declared` is the source that it names. */
export async function readShipment(
  project: Project,
  source: ProjectSource,
  declared: SourceDocument[],
): Promise<Pick<SourceText, "text" | "documents" | "shipment">> {
  const { instructions: path, maxBytes } = source;
  const instructions =
    path === undefined ? undefined : await readFileSource(project, { path, maxBytes });
  if (instructions?.text.trim() === "")
    throw refuse(`${instructions.file} is empty. Give it some text.`);
  const files = [
    ...(instructions ? await readImports(project, source, instructions) : []),
    ...(await readSkills(project, source)),
  ];
  const shipped = new Set([instructions, ...files].map((one) => one?.file));
  for (const { file, text } of declared) {
    const place = placeDocument(file);
    // Lying in the agent's folder, these would load as instructions or settings that nobody chose.
    if (shipped.has(file) || INSTRUCTION_FILE.test(place) || AGENT_SETTINGS.test(place)) continue;
    files.push({ file, path: place, content: text });
  }
  if (!instructions && files.length === 0)
    throw refuse("its source holds only files for agents. Name them as instructions or skills.");

  const shipment: Shipment = { instructions, files };
  const documents = files.flatMap(({ file, content, skill }) =>
    typeof content === "string" ? [{ file, text: content, ...(skill && { skill }) }] : [],
  );
  // No agent reads this text. It stands for every byte and place, so that its hash does too.
  const listing = files.map(({ skill = "", path, content, isExecutable }) => {
    const body = typeof content === "string" ? content : sha256(content);
    return `==> ${posix.join(skill, path)}${isExecutable ? "*" : ""} <==\n${body}`;
  });
  return {
    shipment,
    documents: instructions ? [instructions, ...documents] : documents,
    text: [instructions?.text ?? "", ...listing].join("\n"),
  };
}
