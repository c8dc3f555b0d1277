export type Labelled = [name: string, value: string];

export const VALUE_END: RegExp = /[\s"'&;,]/;
const VALUE = String.raw`["']?([^\s"'&;,$-][^\s"'&;,]*)`;

/** Each form has the name as its first group. Values are only looked at, as they can nest. */
const FORMS = [
  // A connection string, a URL's query, `--token=…` or `TOKEN=… program`.
  String.raw`(?<![\w.*-])([\w.-]+)=(?=${VALUE})`,
  String.raw`"([\w.-]+)":\s*(?="([^"]+)")`,
  String.raw`(?<![\w-])(authorization|x-[\w-]+|api-key): *(?:(?:bearer|basic|token) +)?(?=${VALUE})`,
].map((form) => new RegExp(form, "gi"));
const FLAG = new RegExp(String.raw`(?<!\S)--([\w-]+) +(?=${VALUE})`, "g");
const LOGIN = /:\/\/[^\s/:@]*:([^\s/@]+)@/g;

const listPairs = (text: string, form: RegExp): Labelled[] =>
  Array.from(text.matchAll(form), ([, name = "", value = ""]) => [name, value]);

/** The values that stand under a name inside a longer text. A URL's login is a `password`. */
export function listLabelledValues(text: string): Labelled[] {
  return [
    ...FORMS.flatMap((form) => listPairs(text, form)),
    ...Array.from(text.matchAll(LOGIN), ([, value = ""]): Labelled => ["password", value]),
  ];
}

/** The same for a command line, where a flag also names the word after it. */
export function listCommandValues(line: string): Labelled[] {
  return [...listLabelledValues(line), ...listPairs(line, FLAG)];
}
