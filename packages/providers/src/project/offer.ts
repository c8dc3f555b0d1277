import { basename } from "node:path";
import type { Shipment, ShippedFile } from "@pickled/config";
import { readFrontMatter, SKILL_FILE } from "@pickled/config/internal";
import type { ProjectUse, ToolCall } from "@pickled/scoring";
import { asRecord } from "@pickled/system/internal";
import { AgentError } from "../agent-error.ts";
import type { Layout } from "./layout.ts";

/** What one trial's agent could find in its folder. */
export interface Offer extends Pick<ProjectUse, "instructions" | "instructionsCutAtLine"> {
  layout: Layout;
  /** Each `path` is from the top of that folder. */
  files: ShippedFile[];
  /** Each skill's `SKILL.md`. */
  skills: (ShippedFile & { skill: string; frontMatter: Record<string, unknown> })[];
  /** The skills that the context names, as against a fixture's own. */
  chosen: string[];
}

/** A shipment as it lies in a folder with this layout. */
export function makeOffer({ instructions, files }: Shipment, layout: Layout): Offer {
  const place = (file: ShippedFile): ShippedFile =>
    file.skill ? { ...file, path: `${layout.skillsFolder}/${file.skill}/${file.path}` } : file;
  const imported = layout.followsImports ? files.filter(({ isImported }) => isImported) : [];
  const skills = files.filter(({ skill, path }) => skill && path === SKILL_FILE);
  return {
    layout,
    chosen: skills.map(({ skill }) => skill as string),
    instructions: instructions ? [instructions, ...imported].map(({ file }) => file) : [],
    files: files.map(place),
    skills: skills.map((file) => ({
      ...place(file),
      skill: file.skill as string,
      frontMatter: readFrontMatter(String(file.content)),
    })),
  };
}

export function refuseUnoffered({ skill, file }: ShippedFile): AgentError {
  const problem = `The agent did not offer the skill "${skill}" to its model.`;
  const fix = `Check that ${file} has a description, a free name and no setting that hides it.`;
  return new AgentError({ code: "skill-not-offered", message: `${problem} ${fix}` });
}

/** Holds an offer to the skills that the agent really lists. A fixture's own may be left off. */
export function confirmOffer(offer: Offer, names: string[]): Offer {
  const omitted = offer.skills.filter((one) => offer.layout.omitsFromStream?.(one.frontMatter));
  const listed = [...names, ...omitted.map(({ skill }) => skill)];
  const missing = offer.skills.find(
    ({ skill }) => offer.chosen.includes(skill) && !listed.includes(skill),
  );
  if (missing) throw refuseUnoffered(missing);
  const stray = listed.find((name) => !offer.files.some(({ skill }) => skill === name));
  if (stray) {
    const problem = "The agent offered a skill that is no part of the context.";
    const message = `${problem} Check its CLI for managed settings, or use the tested version.`;
    throw new AgentError({ code: "skill-not-chosen", message, detail: stray });
  }
  return { ...offer, skills: offer.skills.filter(({ skill }) => listed.includes(skill)) };
}

const MIN_LOAD_LINES = 20;

const listLines = (text: string): string[] =>
  text.split("\n").flatMap((line) => (/\w/.test(line) ? [line.trim()] : []));

const fileLines = new WeakMap<ShippedFile, string[]>();

/** A result's lines, also without the numbers that a tool may have put before them. */
function listShownLines(result: string): Set<string> {
  const lines = listLines(result);
  return new Set([...lines, ...lines.map((line) => line.replace(/^\d+[\t→:|]\s*/, ""))]);
}

/** Any program may print a file, so a read is told by the file's own lines in the result. */
function listFilesRead(call: ToolCall, files: ShippedFile[]): ShippedFile[] {
  const asked = JSON.stringify(call.arguments ?? "");
  const shown = listShownLines(call.result ?? "");
  const names = (path: string): boolean => {
    const at = asked.indexOf(path);
    return at > 0 && !/[\w.-]/.test(asked.charAt(at - 1));
  };
  const counts = files.flatMap((file) => {
    if (typeof file.content !== "string") return [];
    const isNamed = names(file.path);
    // Some agents hide what a read returned.
    if (!call.result) return isNamed && call.kind === "file" ? [{ file, isNamed, lines: [] }] : [];
    const all = fileLines.get(file) ?? listLines(file.content);
    fileLines.set(file, all);
    const lines = all.filter((line) => shown.has(line));
    // A command may name a file from its own folder, and print only the start of it.
    const enough = Math.min(all.length / 2, names(basename(file.path)) ? MIN_LOAD_LINES : Infinity);
    return lines.length > (isNamed ? 0 : enough) ? [{ file, isNamed, lines }] : [];
  });
  // A file that was not named must show a line of its own: two may share most of theirs.
  return counts
    .filter(
      ({ file, isNamed, lines }) =>
        isNamed ||
        !counts.some(
          (other) =>
            other.file !== file &&
            (other.isNamed || other.lines.length > lines.length) &&
            lines.every((line) => other.lines.includes(line)),
        ),
    )
    .map(({ file }) => file);
}

/** A load shows the start of a skill's body. A search, or a look at its front matter, does not. */
function showsBody({ content }: ShippedFile, { result }: ToolCall): boolean {
  if (!result) return true;
  const body = listLines(String(content).replace(/^---\n.*?\n---/s, ""));
  const shown = listShownLines(result);
  return body.filter((line) => shown.has(line)).length >= Math.min(body.length / 2, MIN_LOAD_LINES);
}

/** What an agent that hides its tool calls was offered. */
export function recordOffer({ instructions, instructionsCutAtLine, skills }: Offer): ProjectUse {
  return {
    instructions,
    ...(instructionsCutAtLine !== undefined && { instructionsCutAtLine }),
    skillsOffered: skills.map(({ skill }) => skill),
    useIsHidden: true,
  };
}

/** What the agent took up. A skill tool's result gains the skill's text, as the model got it. */
export function recordUse(
  offer: Offer,
  calls: ToolCall[],
): { project: ProjectUse; toolCalls: ToolCall[] } {
  const { skillTool, hidesDescriptions } = offer.layout;
  const read = new Set<ShippedFile>();
  const isSkill = ({ path }: ShippedFile): boolean => offer.skills.some((one) => one.path === path);
  const toolCalls = calls.map((call) => {
    if (call.kind === "other" && call.name !== skillTool?.name) return call;
    if (call.name !== skillTool?.name) {
      // A shell line can print a file and then fail.
      if (call.status !== "failed" || call.kind === "shell")
        for (const file of listFilesRead(call, offer.files))
          if (!isSkill(file) || showsBody(file, call)) read.add(file);
      return call;
    }
    const name = String(asRecord(call.arguments)[skillTool.argument]).replace(/^\//, "");
    const loaded = offer.skills.find(
      ({ skill, frontMatter }) => skill === name || frontMatter.name === name,
    );
    if (!loaded || call.status === "failed") return call;
    read.add(loaded);
    const isShown = listFilesRead({ ...call, arguments: undefined }, [loaded]).length > 0;
    const result = isShown ? call.result : `${call.result ?? ""}\n\n${loaded.content}`;
    return { ...call, kind: "file" as const, result };
  });
  const filesRead = [...new Set([...read].map(({ file }) => file))];
  const { useIsHidden, ...offered } = recordOffer(offer);
  const loaded = offer.skills.filter(({ file }) => filesRead.includes(file));
  return {
    toolCalls,
    project: {
      ...offered,
      skillsLoaded: loaded.map(({ skill }) => skill),
      filesRead,
      ...(hidesDescriptions && { descriptionsHidden: true }),
    },
  };
}
