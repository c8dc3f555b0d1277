/** A secret such as `admin`, which is an ordinary word anywhere but beside its name. */
export interface NamedSecret {
  name: string;
  value: string;
}

/** Quotes, escapes and emphasis that may stand around a name or a value. */
const MARKS = String.raw`(?:[\s"'\x60*\]\\]|&quot;){0,12}`;
const LINK = String.raw`(?:[:=|>]{1,3}|%3[AD]|\b(?:is|was)(?: set to)?\b|,?\s*value\b"?\s*[:=])`;
const LOOK_BACK = 200;

function describeLabel(name: string): RegExp {
  const words = name.split(/[^a-z\d]+/i).filter(Boolean);
  const own = words.join("[-_. ]?");
  const labels = /passw|(?<![a-z])(pass|pwd?)$/i.test(name) ? `${own}|passw(?:or)?d` : own;
  // `password admin` may be prose, but not `DB_PASSWORD admin` or `--password admin`.
  const bare = `(?:${words.length > 1 ? `${words.join("[-_]")}|` : ""}--(?:${labels}))[ \\t]+["']?`;
  const login = String.raw`://[^\s/:@]*:`;
  return new RegExp(`(?:(?:${labels})${MARKS}${LINK}${MARKS}|${bare}|${login})$`, "i");
}

/** Finds each value where it follows its name, or is the password in a URL. */
export function createLabelFinder(
  secrets: NamedSecret[],
): (text: string) => { start: number; end: number }[] {
  const labels = secrets.map(({ name, value }) => ({ value, label: describeLabel(name) }));
  return (text) => {
    const spans = [];
    for (const { value, label } of labels) {
      for (let start = text.indexOf(value); start !== -1; start = text.indexOf(value, start + 1)) {
        const end = start + value.length;
        if (/[\p{L}\d]/u.test(text.charAt(end)) || /[a-z]/.test(text.charAt(start - 1))) continue;
        if (label.test(text.slice(Math.max(0, start - LOOK_BACK), start)))
          spans.push({ start, end });
      }
    }
    return spans;
  };
}
