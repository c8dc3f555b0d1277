import { isRecord } from "@pickled/system/internal";
import type { Problem } from "../yaml/problems.ts";
import { describePath, type Mapping, type YamlPath } from "../yaml/values.ts";

/** A part of the old file, and where it stands there. All parts share one list of notes. */
export class Old {
  constructor(
    readonly value: unknown,
    readonly path: YamlPath = [],
    readonly notes: Problem[] = [],
  ) {}

  get isGiven(): boolean {
    return this.value !== undefined;
  }

  get text(): string | undefined {
    return typeof this.value === "string" && this.value.trim() !== "" ? this.value : undefined;
  }

  /** The first of these keys that is there, as one setting went by several names. */
  child(...keys: [string, ...string[]]): Old {
    const fields = isRecord(this.value) ? this.value : {};
    const key = keys.find((one) => Object.hasOwn(fields, one) && fields[one] !== null);
    return new Old(
      key === undefined ? undefined : fields[key],
      [...this.path, key ?? keys[0]],
      this.notes,
    );
  }

  note(message: string): void {
    const { path } = this;
    this.notes.push({ path, at: "key", message: `${describePath(path)}: ${message}` });
  }

  entries(): [string, Old][] {
    if (isRecord(this.value)) return Object.keys(this.value).map((key) => [key, this.child(key)]);
    if (this.isGiven) this.note("left out, as it is not a mapping.");
    return [];
  }

  /** A list's items. A lone value counts as a list of one. */
  items(): Old[] {
    if (!Array.isArray(this.value)) return this.isGiven ? [this] : [];
    return this.value.map((value, index) => new Old(value, [...this.path, index], this.notes));
  }

  texts(): string[] {
    return this.items().flatMap((item) => {
      if (item.text === undefined) item.note("left out, as it is not text.");
      return item.text ?? [];
    });
  }

  /** Notes every key that the migration does not read, so that nothing is dropped in silence. */
  noteOtherKeys(read: readonly string[]): void {
    for (const [key, old] of this.entries())
      if (!read.includes(key) && old.isGiven) old.note("left out, as version 2 has no equivalent.");
  }

  pick(keys: readonly string[]): Mapping {
    const given = keys.filter((key) => this.child(key).isGiven);
    return Object.fromEntries(given.map((key) => [key, this.child(key).value]));
  }
}
