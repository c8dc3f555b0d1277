import { chmodSync, mkdirSync, renameSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { supervise } from "@pickled/system/internal";
import { BuildFault } from "./build-fault.ts";
import { copyEntries, removePath } from "./files/copy.ts";
import { listParents } from "./files/paths.ts";
import {
  type Change,
  differs,
  hashFile,
  readEntry,
  scanTree,
  touchedBetween,
} from "./files/tree.ts";
import type { BuildInputs } from "./inputs.ts";
import { keepSlot, makeSlot, removeSlot, type Slot, sharedFolderFor } from "./isolation/slots.ts";
import { canFindStrays } from "./isolation/strays.ts";
import { type SetUpResult, setUp, type Workspace } from "./set-up.ts";

/** Below this many entries a new copy is as cheap as putting a used one right. */
const REUSE_FROM_ENTRIES = 500;
const MAX_PATIENCE_MS = 2000;
const POLL_MS = 10;

const tampered = (path: string): BuildFault =>
  new BuildFault(
    `${path} was changed in Pickled's own copy of the fixture. Run again, with --sandbox require.`,
  );

/** Hands out workspaces that equal the result of set-up, each at a path of its own. */
export class WorkspacePool {
  readonly #inputs: BuildInputs;
  readonly #slots = new Set<Slot>();
  readonly #used: Workspace[] = [];
  #template: Workspace | undefined;
  #first: Workspace | undefined;
  #copyMs = 0;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(inputs: BuildInputs) {
    this.#inputs = inputs;
  }

  /** Runs set-up. Its result is the template of all workspaces, unless it cannot be moved. */
  async start(): Promise<SetUpResult> {
    const result = await this.#inNewSlot((slot) => setUp(this.#inputs, slot));
    if (result.anchoredBy) this.#first = result;
    else this.#template = result;
    return result;
  }

  async take(): Promise<Workspace> {
    const template = this.#template;
    const first = this.#first;
    this.#first = undefined;
    if (!template) return first ?? this.#inNewSlot((slot) => setUp(this.#inputs, slot));
    // One at a time, so that a workspace which comes back meanwhile saves the next copy.
    const taken = this.#queue.then(() => this.#inNewSlot((slot) => this.#fill(slot, template)));
    this.#queue = taken.catch(() => undefined);
    return taken;
  }

  giveBack(workspace: Workspace): void {
    // Reuse is safe only where every process of the last attempt is known to have ended.
    if (this.#template && canFindStrays && workspace.snapshot.size >= REUSE_FROM_ENTRIES)
      this.#used.push(workspace);
    else this.#remove(workspace.slot);
  }

  discard({ slot }: Workspace): void {
    this.#remove(slot);
  }

  keep({ slot }: Workspace): string {
    keepSlot(slot);
    this.#slots.delete(slot);
    return slot.workspace;
  }

  async dispose(): Promise<void> {
    this.#used.length = 0;
    if ((this.#template?.snapshot.size ?? 0) >= REUSE_FROM_ENTRIES) {
      // rm is several times quicker than Node on a large tree, and runs side by side. What it leaves goes below.
      const remove = ({ folder }: Slot): Promise<unknown> =>
        supervise({ program: "/bin/rm", args: ["-rf", folder], cwd: "/", env: {} });
      await Promise.all([...this.#slots].map(remove));
    }
    for (const slot of this.#slots) this.#remove(slot);
  }

  #remove(slot: Slot): void {
    removeSlot(slot);
    this.#slots.delete(slot);
  }

  async #inNewSlot<T>(fill: (slot: Slot) => Promise<T>): Promise<T> {
    this.#inputs.signal?.throwIfAborted();
    const slot = makeSlot(sharedFolderFor(this.#inputs.project.dir));
    this.#slots.add(slot);
    try {
      return await fill(slot);
    } catch (error) {
      this.#remove(slot);
      throw error;
    }
  }

  async #fill(slot: Slot, template: Workspace): Promise<Workspace> {
    // Waiting as long as a copy takes costs slow agents little, and saves quick ones every copy but the first.
    const patience =
      template.snapshot.size >= REUSE_FROM_ENTRIES && canFindStrays ? this.#copyMs : 0;
    for (let waited = 0; waited < patience && this.#used.length === 0; waited += POLL_MS)
      await sleep(POLL_MS);
    const used = this.#used.pop();
    if (used) {
      try {
        return await this.#restore(used, slot, template);
      } catch {
        // An attempt can leave its workspace in any state. A new copy is always right.
        removePath(slot.workspace);
      } finally {
        this.#remove(used.slot);
      }
    }
    const began = performance.now();
    const from = template.slot.workspace;
    mkdirSync(slot.workspace);
    const { signal } = this.#inputs;
    const snapshot = await copyEntries({
      from,
      to: slot.workspace,
      entries: template.snapshot,
      signal,
    });
    const touched = touchedBetween(template.snapshot, await scanTree(from));
    const changed = touched.find((change) => change.before && differs(from, change));
    if (changed) throw tampered(changed.path);
    this.#copyMs = Math.min(MAX_PATIENCE_MS, performance.now() - began);
    return { ...template, slot, snapshot };
  }

  /** Moves a used workspace to the slot, and replaces each path that was touched with the template's. */
  async #restore(used: Workspace, slot: Slot, template: Workspace): Promise<Workspace> {
    const to = slot.workspace;
    if (readEntry(used.slot.workspace)?.kind !== "folder") throw tampered(".");
    renameSync(used.slot.workspace, to);
    chmodSync(to, 0o755);
    const touched = touchedBetween(
      used.snapshot,
      used.lastSeen ?? (await scanTree(to, { strict: true })),
    );
    const stale = new Set(touched.map(({ path }) => path));
    const isOutermost = ({ path }: Change): boolean =>
      !listParents(path).some((parent) => stale.has(parent));
    for (const { path } of touched.filter(isOutermost)) removePath(`${to}/${path}`);

    // A folder comes before what it holds, so one pass finds all that went with a removed folder.
    const entries = [...template.snapshot].filter(([path]) => {
      if (stale.has(path.slice(0, Math.max(0, path.lastIndexOf("/"))))) stale.add(path);
      return stale.has(path);
    });
    const copied = await copyEntries({
      from: template.slot.workspace,
      to,
      entries,
      signal: this.#inputs.signal,
    });
    for (const [path, entry] of copied) {
      if (entry.kind === "file" && hashFile(`${to}/${path}`) !== entry.hash) throw tampered(path);
      used.snapshot.set(path, entry);
    }
    return { ...used, slot, lastSeen: undefined };
  }
}
