import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Shipment, ShippedFile } from "@pickled/config";
import { describeFileError, PickledError, supervise } from "@pickled/system/internal";
import { AgentError } from "../agent-error.ts";
import { withPrivateFolder } from "../private-folder.ts";
import type { AgentCall } from "../provider.ts";
import { findAgentFiles, liesWithin, readFixtureSkills } from "./fixture-files.ts";
import type { Layout } from "./layout.ts";
import { makeOffer, type Offer, refuseUnoffered } from "./offer.ts";
import { isPresent, Overlay } from "./overlay.ts";

interface Stage {
  call: AgentCall;
  cwd: string;
  layout: Layout;
}

/** Puts the chosen instructions after a fixture's own, under a name that the agent reads. */
function placeInstructions(
  overlay: Overlay,
  { cwd, layout }: Stage,
  chosen: Shipment["instructions"],
): { own?: string; cutAtLine?: number } {
  const findOwn = (names: string[]): string | undefined =>
    names.find((name) => liesWithin(cwd, join(cwd, name)));
  const native = findOwn(layout.readsInstructions);
  const own = native ?? findOwn(["AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", "GEMINI.md"]);
  const before = own === undefined ? "" : readFileSync(join(cwd, own), "utf8");
  const addition = chosen ? `${own ? "\n\n" : ""}${chosen.text}` : "";
  if (native) {
    if (chosen) overlay.extend(native, addition);
  } else if (own || chosen) {
    overlay.hide(layout.instructionsFile);
    overlay.place(layout.instructionsFile, before + addition);
  }
  const room = (layout.maxInstructionBytes ?? Infinity) - Buffer.byteLength(before);
  if (!chosen || Buffer.byteLength(addition) <= room) return { own };
  const shown = Buffer.from(chosen.text).subarray(0, Math.max(room, 0));
  return { own, cutAtLine: shown.toString().split("\n").length };
}

function placeFile(overlay: Overlay, cwd: string, shipped: ShippedFile): void {
  const { file, path, content, isExecutable } = shipped;
  const place = join(cwd, path);
  if (!isPresent(place)) overlay.place(path, content, isExecutable);
  else if (readFileSync(place, "utf8").replaceAll("\r\n", "\n") !== content) {
    const message = `The context's ${file} would replace another ${path} in the agent's folder.`;
    const fix = "Leave it out of the source, or move one of the two.";
    throw new AgentError({ code: "files-clash", message: `${message} ${fix}` });
  }
}

async function placeShipment(overlay: Overlay, stage: Stage, shipment: Shipment): Promise<Offer> {
  const { cwd, layout } = stage;
  const fixtureSkills = await readFixtureSkills(cwd, layout.skillsFolder);
  const { chosen } = makeOffer(shipment, layout);
  const inPlace = new Set<string | undefined>();
  const files = [...shipment.files];
  for (const [name, { folder, files: own }] of fixtureSkills) {
    if (!chosen.includes(name)) files.push(...own);
    if (dirname(folder) !== layout.skillsFolder) continue;
    if (chosen.includes(name) || basename(folder) !== name) overlay.hide(folder);
    else inPlace.add(name);
  }
  for (const path of layout.keepsOut ?? []) overlay.hide(path);

  const offer = { ...makeOffer({ ...shipment, files }, layout), chosen };
  const { own, cutAtLine } = placeInstructions(overlay, stage, shipment.instructions);
  for (const { path } of offer.skills) overlay.claim(dirname(path));
  for (const file of offer.files)
    if (!(file.skill && inPlace.has(file.skill))) placeFile(overlay, cwd, file);
  // Some agents look for skills in the folders above, up to a repository's root.
  if (!stage.call.workspace) markAsRepository(cwd);
  const instructions = [...(own ? [own] : []), ...offer.instructions];
  const hidden = offer.skills.filter(({ frontMatter }) => layout.hidesSkill?.(frontMatter));
  const skills = offer.skills.filter((one) => !hidden.includes(one));
  const refused = hidden.find(({ skill }) => chosen.includes(skill));
  if (refused) throw refuseUnoffered(refused);
  return { ...offer, skills, instructions, instructionsCutAtLine: cutAtLine };
}

/** What `git init` leaves, as a question needs no git. */
function markAsRepository(cwd: string): void {
  for (const name of ["objects", "refs"]) mkdirSync(join(cwd, ".git", name), { recursive: true });
  writeFileSync(join(cwd, ".git/HEAD"), "ref: refs/heads/main\n");
}

/** Keeps `git status` from telling the agent that files were moved aside. */
async function hideFromGit(cwd: string, paths: string[], signal: AbortSignal): Promise<void> {
  const git = (args: string[], input?: string): ReturnType<typeof supervise> => {
    const env = { PATH: process.env.PATH, GIT_LITERAL_PATHSPECS: "1" };
    return supervise({ program: "git", args, cwd, env, input, signal, timeoutMs: 60_000 });
  };
  const { stdout } = await git(["ls-files", "-z", "--", ...paths]);
  if (stdout) await git(["update-index", "--skip-worktree", "-z", "--stdin"], stdout);
}

async function prepare(overlay: Overlay, stage: Stage): Promise<Offer | undefined> {
  const { context, task } = stage.call;
  const { keepsOut = [], blanks = [] } = stage.layout.always ?? {};
  for (const path of [...keepsOut.filter((one) => !task.includes(one)), ...blanks])
    overlay.hide(path);
  for (const path of blanks) overlay.place(path, "");
  if ("shipment" in context) return placeShipment(overlay, stage, context.shipment);
  // A goal that names such a file is about it, and the agent has to find it.
  for (const path of findAgentFiles(stage.cwd)) if (!task.includes(path)) overlay.hide(path);
  return undefined;
}

/**
 * Runs `work` with a `project` context's files in the agent's folder. In any other context a
 * fixture's own files for agents are away meanwhile. Either way, none of that is left afterwards.
 */
export function withContextFiles<T>(
  stage: Stage,
  work: (offer: Offer | undefined) => Promise<T>,
): Promise<T> {
  const { call, cwd } = stage;
  if (!call.workspace && !("shipment" in call.context) && !stage.layout.always)
    return work(undefined);
  return withPrivateFolder(async (store) => {
    const overlay = new Overlay(cwd, store);
    try {
      const offer = await prepare(overlay, stage).catch((error) => {
        if (error instanceof AgentError) throw error;
        const why = error instanceof PickledError ? error.message : `${describeFileError(error)}.`;
        const message = `Cannot set up the agent's folder: ${why} Check the context's files.`;
        throw new AgentError({ code: "files-unplaced", message, cause: error });
      });
      if (overlay.covered.length > 0) await hideFromGit(cwd, overlay.covered, call.signal);
      return await work(offer);
    } finally {
      if (call.workspace) overlay.restore();
    }
  });
}
