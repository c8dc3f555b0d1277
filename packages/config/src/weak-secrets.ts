import { MIN_UNMISTAKABLE_LENGTH, type NamedSecret } from "@pickled/system/internal";

// A short value or a common word also occurs by chance, so hiding it everywhere would garble text.

const MIN_TOKEN_LENGTH = 4;
const SWITCH = /^(?:true|false|yes|no|on|off|none|null|undefined|[01yn]|\W*)$/i;
const WORD = /^(?:[A-Z]?[a-z]+|[A-Z]+)$/;

const SETTING_WORDS = `age alg algo algorithm attempts backend count days dir disabled domain
  driver enabled env expir\\w+ field file format hash header host hours in issuer kind label len
  length level lifetime limit location method minutes mode ms name path policy port prefix provider
  realm region required rounds samesite scheme scopes? seconds service size source store strategy
  timeout ttl type url user username version`;
/** Names that only speak of a secret, such as `AUTH_MODE`, or hold its word by chance. */
const SETTING_NAME = new RegExp(
  `[-_.](?:${SETTING_WORDS.split(/\s+/).join("|")})$|tokens$|(?:^|_)(?:mon|hot)key|^key[a-z]+$`,
  "i",
);

export interface SortedSecrets {
  /** These are hidden wherever they stand. */
  telling: string[];
  named: NamedSecret[];
}

/**
 * Sorts values by how safely they can be hidden. `shown` is the text that every receipt shows, in
 * lower case: a value in it is an ordinary word of this project.
 */
export async function sortSecrets(found: NamedSecret[], shown: string): Promise<SortedSecrets> {
  const candidates = found.filter(({ value }) => !SWITCH.test(value));
  const words = candidates.some(({ value }) => WORD.test(value))
    ? (await import("./common-words.ts")).COMMON_WORDS
    : undefined;
  const isShown = (text: string): boolean => shown.includes(text.toLowerCase());
  const isOrdinary = (value: string): boolean =>
    value.length < MIN_TOKEN_LENGTH ||
    isShown(value) ||
    (WORD.test(value) && words?.has(value.toLowerCase()) === true);
  const telling = new Set<string>();
  const named = new Map<string, NamedSecret>();
  for (const secret of candidates) {
    const { name, value } = secret;
    const isSetting = SETTING_NAME.test(name);
    if (!isOrdinary(value)) {
      if (value.length >= MIN_UNMISTAKABLE_LENGTH || !isSetting) telling.add(value);
    } else if (!isSetting && !(isShown(name) && isShown(value)))
      named.set(`${name}=${value}`, secret);
  }
  return { telling: [...telling], named: [...named.values()] };
}
