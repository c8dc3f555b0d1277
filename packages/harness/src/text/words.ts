const UNSPACED = "\\p{Script=Han}\\p{Script=Hiragana}\\p{Script=Katakana}\\p{Script=Thai}";
const WORD = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{N}]){1,200}`, "gu");
const NOT_ASCII = /[^\t-~]/;

/** Lower case, without accents, ligatures or invisible characters. */
export function fold(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .replace(/[\p{M}\p{Cf}]/gu, "")
    .toLowerCase();
}

/** The folded words of a text. In a script without spaces, each character is one. */
export function splitWords(text: string): string[] {
  const folded = fold(text);
  return folded.match(NOT_ASCII.test(folded) ? WORD : /[a-z0-9]{1,200}/g) ?? [];
}

/** The words of a name such as `getUserID` or `book_flight`. */
export function nameWords(name: string): string[] {
  return splitWords(name.slice(0, 200).replace(/([a-z])([A-Z])/g, "$1 $2"));
}

/** Remembers the results for up to `limit` texts, as traces repeat their words and names. */
export function memoize<Value>(
  compute: (text: string) => Value,
  limit = 20_000,
): (text: string) => Value {
  const results = new Map<string, Value>();
  return (text) => {
    if (results.has(text)) return results.get(text) as Value;
    if (results.size >= limit) results.clear();
    const value = compute(text);
    results.set(text, value);
    return value;
  };
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** English words that carry no claim of their own. */
export const FUNCTION_WORDS: ReadonlySet<string> = wordSet(`
  a about above according across actually additionally after again against all along also although
  am among an and another any are around as at based be became because become been before being
  below besides between both but by can could currently d despite did do does doing don down during
  each either even every finally first following for from further furthermore had has have having he
  hello hence her here hers herself hi him himself his how however i if in including indeed instead
  into is it its itself just later like ll m many may me meanwhile might more moreover most much
  must my neither next no nor not note now of off ok okay on once one only onto or other others
  otherwise our out over overall own per please previously re s same see several shall she should
  since so some still such sure t than thank thanks that the their them themselves then there
  therefore these they this those though through throughout thus to today too under unfortunately
  unless until up upon us ve very via was we well were what when where whereas whether which while
  who whom whose why will with within without would yes yet you your yours
`);
