import { MIN_UNMISTAKABLE_LENGTH, type NamedSecret } from "@pickled/system/internal";

// A short value or a common word also occurs by chance, so hiding it everywhere would garble text.

const MIN_TOKEN_LENGTH = 4;
const SWITCH = /^(?:true|false|yes|no|on|off|none|null|undefined|[01yn]|\W*)$/i;
const WORD = /^(?:[A-Z]?[a-z]+|[A-Z]+)$/;

const endsIn = (words: string): string => `[-_.](?:${words.split(/\s+/).join("|")})$`;
/** These endings say what kind of thing a value is, and no secret is of such a kind. */
const KIND_WORDS = `alg algo algorithm backend domain driver field format host issuer kind label
  level method mode name policy prefix provider realm region samesite scheme scopes? strategy type`;
const SETTING_WORDS = `${KIND_WORDS} age attempts count days dir disabled enabled env expir\\w+ file
  hash header hours in len length lifetime limit location minutes ms path port required rounds
  seconds service size source store timeout ttl url user username version`;
const KIND_NAME = new RegExp(endsIn(KIND_WORDS), "i");
/** Names that only speak of a secret, such as `AUTH_MODE`, or hold its word by chance. */
const SETTING_NAME = new RegExp(
  `${endsIn(SETTING_WORDS)}|tokens$|(?:^|_)(?:mon|hot)key|^key[a-z]+$`,
  "i",
);

/** A number, a header's name, or an address on this machine. */
const DULL_VALUE =
  /^(?:\d{8,12}|x(?:-[a-z]+)+|https?:\/\/(?:localhost|127\.0\.0\.1)[:\d]*[a-z/]*)$/i;
const WORDS_ONLY = /^(?:[-_./: ]*(?:[A-Z]?[a-z]{1,16}|[A-Z]{1,16})(?![A-Za-z]))+$/;

/** A setting can hold a real secret all the same, as `WEBHOOK_URL` and `AUTH_HEADER` do. */
const isPlainSetting = ({ name, value }: NamedSecret): boolean =>
  value.length < MIN_UNMISTAKABLE_LENGTH ||
  DULL_VALUE.test(value) ||
  (KIND_NAME.test(name) && WORDS_ONLY.test(value));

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
      if (!isSetting || !isPlainSetting(secret)) telling.add(value);
    } else if (!isSetting && !(isShown(name) && isShown(value)))
      named.set(`${name}=${value}`, secret);
  }
  return { telling: [...telling], named: [...named.values()] };
}
