/** Hides secrets. Each method returns its very argument where that holds none. */
export interface Redactor {
  text(text: string): string;
  /** Any JSON value, keys included. The argument is never changed. */
  value<T>(value: T): T;
}

const REDACTED = "[redacted]";

const jsonEscaped = (text: string): string => JSON.stringify(text).slice(1, -1);
const asciiOnly = (text: string): string =>
  text.replace(
    /[\u007f-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** The spellings that a secret takes on its way through tools, logs and URLs. */
function spellingsOf(secret: string): string[] {
  const json = jsonEscaped(secret);
  // The round trip replaces lone surrogates, which the URL encoders refuse.
  const wellFormed = Buffer.from(secret).toString();
  const component = encodeURIComponent(wellFormed);
  const strict = component.replace(
    /[!'()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  const form = new URLSearchParams({ v: wellFormed }).toString().slice(2);
  const urls = [component, strict, strict.replaceAll("%2F", "/"), form, encodeURI(wellFormed)];
  return [
    secret,
    json,
    jsonEscaped(json),
    asciiOnly(json),
    json.replaceAll("/", "\\/"),
    ...urls,
    ...urls.map((url) => url.replace(/%[0-9A-F]{2}/g, (byte) => byte.toLowerCase())),
  ];
}

/** Every occurrence is found in the original text, so secrets that overlap leave no part of either behind. */
function hide(text: string, spellings: string[]): string {
  const spans: [start: number, end: number][] = [];
  for (const spelling of spellings) {
    for (let at = text.indexOf(spelling); at !== -1; at = text.indexOf(spelling, at + 1)) {
      spans.push([at, at + spelling.length]);
    }
  }
  if (spans.length === 0) return text;
  let hidden = "";
  let copiedTo = 0;
  for (const [start, end] of spans.sort(([left], [right]) => left - right)) {
    if (start >= copiedTo) hidden += text.slice(copiedTo, start) + REDACTED;
    copiedTo = Math.max(copiedTo, end);
  }
  return hidden + text.slice(copiedTo);
}

export function createRedactor(secrets: readonly string[]): Redactor {
  const spellings = [...new Set(secrets.filter(Boolean).flatMap(spellingsOf))];
  if (spellings.length === 0) return { text: (text) => text, value: (value) => value };
  const shortest = Math.min(...spellings.map(({ length }) => length));
  const text = (original: string): string =>
    original.length < shortest ? original : hide(original, spellings);

  function visit(value: unknown): unknown {
    if (typeof value === "string") return text(value);
    if (typeof value === "number") return spellings.includes(String(value)) ? REDACTED : value;
    if (value === null || typeof value !== "object") return value;
    if (Array.isArray(value)) {
      const items = value.map(visit);
      return items.every((item, index) => Object.is(item, value[index])) ? value : items;
    }
    let changed = false;
    const entries = Object.entries(value).map(([key, item]) => {
      const entry = [text(key), visit(item)] as const;
      changed ||= entry[0] !== key || !Object.is(entry[1], item);
      return entry;
    });
    return changed ? Object.fromEntries(entries) : value;
  }

  return { text, value: <T>(value: T): T => visit(value) as T };
}
