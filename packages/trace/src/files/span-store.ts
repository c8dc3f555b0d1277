import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describeFileError } from "@pickled/system/internal";
import type { Run, Spans } from "../detect.ts";
import { asRecord, MAX_TRACE_BYTES, type Placed, refuse } from "../json.ts";
import { Queues } from "../queues.ts";
import { refuseSize } from "./large-file.ts";

/** More than this waits on disk. */
const MAX_HELD_BYTES = 4 * 2 ** 20;

/** A file that holds spans. */
export interface SpanFile {
  path: string;
  traces: Set<string>;
  /** It broke off, so any of its runs may lack a call. */
  isBroken?: boolean;
  /** Its content, where it cannot be read again. */
  bytes?: Buffer;
}

interface Place {
  file: SpanFile;
  id: string;
  length: number;
  /** The bytes, or their offset on disk. */
  at: Buffer | number;
}

/** A log record has the id of its span, and no name. */
function identify([piece]: Placed): string {
  const { spanId, spanID, span_id: spelt, id, context, name, operationName } = piece;
  const own = spanId ?? spanID ?? spelt ?? asRecord(context).span_id ?? piece["context.span_id"];
  return `${own ?? id} ${name ?? operationName ?? piece.timeUnixNano}`;
}

/** An exporter writes spans as they end, so those of one run may be anywhere in any file. */
export class SpanStore {
  private readonly places = new Queues<Place>();
  private descriptor: number | undefined;
  private held = 0;
  private written = 0;

  add(file: SpanFile, { format, id, pieces }: Spans): void {
    const bytes = Buffer.from(JSON.stringify(pieces));
    this.held += bytes.length;
    const at = this.held <= MAX_HELD_BYTES ? bytes : this.write(bytes);
    file.traces.add(id);
    this.places.add(`${format} ${id}`, { file, id, length: bytes.length, at });
  }

  private write(bytes: Buffer): number {
    try {
      if (this.descriptor === undefined) {
        const path = join(tmpdir(), `pickled-spans-${randomUUID()}`);
        this.descriptor = openSync(path, "wx+", 0o600);
        unlinkSync(path);
      }
      writeFileSync(this.descriptor, bytes);
    } catch (error) {
      refuse(
        `its spans cannot be sorted in ${tmpdir()}: ${describeFileError(error)}. ` +
          "Set TMPDIR to a folder with room.",
        "file-unreadable",
      );
    }
    this.written += bytes.length;
    return this.written - bytes.length;
  }

  private read(places: Place[]): Placed[] {
    if (places.reduce((sum, { length }) => sum + length, 0) > MAX_TRACE_BYTES) refuseSize("it");
    return places.flatMap(({ at, length }) => {
      const bytes = typeof at === "number" ? Buffer.allocUnsafe(length) : at;
      if (typeof at === "number") readSync(this.descriptor as number, bytes, 0, length, at);
      return JSON.parse(bytes.toString());
    });
  }

  /** A file that mostly repeats another's spans is a copy of the run, and no part of it. */
  private groupFiles(places: Place[]): Place[][] {
    const byFile = new Map<SpanFile, Place[]>();
    for (const place of places)
      byFile.get(place.file)?.push(place) ?? byFile.set(place.file, [place]);
    if (byFile.size === 1) return [places];
    const joined: Place[] = [];
    const copies: Place[][] = [];
    const known = new Set<string>();
    for (const part of byFile.values()) {
      const ids = new Set(part.flatMap((place) => this.read([place]).map(identify)));
      const shared = [...ids].filter((id) => known.has(id)).length;
      if (2 * shared > Math.min(ids.size, known.size)) copies.push(part);
      else {
        for (const place of part) joined.push(place);
        for (const id of ids) known.add(id);
      }
    }
    return [joined, ...copies];
  }

  /** Each run with the files that it is from. Its suffix is for the first of them. */
  *listRuns(): Generator<[Run, SpanFile[]]> {
    for (const key of this.places.listKeys()) {
      for (const places of this.groupFiles(this.places.list(key))) {
        const files = [...new Set(places.map(({ file }) => file))];
        if (files.some(({ isBroken }) => isBroken)) continue;
        const isWholeFile = files.length === 1 && files[0]?.traces.size === 1;
        const open: Run["open"] = () => ({ root: {}, records: this.read(places) });
        yield [{ suffix: isWholeFile ? "" : `#${places[0]?.id}`, open }, files];
      }
    }
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
  }
}
