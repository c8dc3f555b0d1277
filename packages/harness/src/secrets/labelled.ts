import type { SecretMatch } from "./rules.ts";

const CHARACTER = "[\\w+/~!@#%^.-]";
const VALUE = `${CHARACTER}{11,300}[\\w+/#%-]={0,2}`;
const LABELS = [
  "(?:api|secret|private|access|signing)[ _-]?key|(?:api|access|auth|refresh|session|bot)[ _-]?token|secret|passw(?:or)?d",
  // Alone or in a variable's name. A page's token is no credential.
  "(?<![\\w-])token|(?<!page|next|continuation|sync|cursor)_token",
].join("|");
const LABELLED = new RegExp(
  `(?:(?:${LABELS})[\\\\"'\`*]{0,3}(?: {0,3}[:=]| is:?)[ \\\\"'\`*]{1,6}|(?:${LABELS})[:=]|\\bBearer |Authorization\\W{1,5}(?:Basic|Token) )(${VALUE})`,
  "gi",
);
const PASSWORD_WITHOUT_USER = /:\/\/:([^\s@/$<{]{12,200})(?=@)/g;
const NAME_OR_PATH = /^[a-z_]\w*(?:\.[a-z_]\w*)+$|^[.~]{0,2}\//i;

/** Text that could be the value of a labelled credential, met again without its label. */
export const UNLABELLED_VALUE: RegExp = new RegExp(`(?<!${CHARACTER})${VALUE}`, "g");

/** Generated text goes between letters and digits often. A variable's name or a sample seldom does. */
function looksGenerated(value: string): boolean {
  return (value.match(/[a-z](?=\d)|\d(?=[a-z])/gi)?.length ?? 0) >= 3 && !NAME_OR_PATH.test(value);
}

/** Credentials of no known vendor, which only the label before them gives away. */
export function matchLabelled(text: string): SecretMatch[] {
  return [...text.matchAll(LABELLED), ...text.matchAll(PASSWORD_WITHOUT_USER)].flatMap(
    ({ 0: whole, 1: value = "", index }) => {
      const end = index + whole.length;
      return looksGenerated(value) ? { kind: "labelled", start: end - value.length, end } : [];
    },
  );
}
