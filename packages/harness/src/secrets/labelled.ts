import { findAll } from "../text/find-all.ts";
import { regex } from "../text/regex.ts";
import { isLiteral, looksGenerated, looksLikePassword, type SecretMatch } from "./values.ts";

const PASSWORD =
  "pass(?:w(?:or)?ds?|phrase|code)|ps?wd|(?:db|sql|user|admin)pass|(?<![a-z])(?:pass|pw)|secret";
const KEY = [
  "(?:api|app|secret|private|access|signing|encryption|master|auth|license|subscription)[ _-]?key",
  "(?:api|access|auth|refresh|session|bot|private)[ _-]?token|credentials?|authorization",
  "[?&]key|token_value",
  // Alone or in a variable's name. A page's token is no credential.
  "(?<![\\w-])token|(?<!page|next|continuation|sync|cursor)[_-]token",
].join("|");

/** A quoted value, whose quotes JSON may have escaped, or a bare one. */
const VALUE =
  `(?:\\\\?(?<quote>["'\`])(?<quoted>(?:(?!\\\\?\\k<quote>)\\S){1,300})(?=\\\\?\\k<quote>)|` +
  `(?<bare>[^\\s"'\`]{1,300}))`;
/** On a command line, quotes may also hold spaces. After a label, that would be prose. */
const ARGUMENT =
  `(?:\\\\?(?<quote>["'\`])(?<quoted>(?:(?!\\\\?\\k<quote>)` +
  `(?:\\S|(?<!\\k<quote>) (?= {0,3}[^\\s"'])))` +
  `{1,300})(?=\\\\?\\k<quote>)|(?<bare>(?:\\\\ |[^\\s"'\`]){1,300}))`;
const ASSIGNED =
  `[\\\\"'\`*\\]]{0,3}(?:(?:: ?\\w{3,6} (?==))? {0,20}(?::=|=>|[=!]==?|` +
  "[:=])(?:\\*\\* )? {0,20}| (?:is|was|to):? |>(?=[^<]{1,300}</))(?:\\*\\*)?";

/** One way to give a credential away. The pattern's group `quoted` or `bare` holds it. */
interface Form {
  pattern: RegExp;
  isCredential(value: string, isQuoted: boolean): boolean;
  /** What must stand earlier in the same command, as `-p` is a port to other programs. */
  program?: RegExp;
}

/** The value is only looked at, so that one that is turned down can hold the next label. */
const before = (label: string, flags = "gid"): RegExp =>
  new RegExp(`(?:${label})(?=${VALUE})`, flags);
const beforeArgument = (label: string, flags = "gid"): RegExp =>
  new RegExp(`(?:${label})(?=${ARGUMENT})`, flags);
/** After an option and a space, a plain word may be prose: "the --password option". */
const isArgument = (value: string, isQuoted: boolean): boolean =>
  isLiteral(value) && !value.startsWith("-") && (isQuoted || !/^[a-z]+\W?$/.test(value));

const isKey = (value: string): boolean => value.length >= 12 && looksGenerated(value);

/** It mixes cases, digits and symbols as no word, path or piece of code does. */
const isStrong = (value: string, isQuoted: boolean): boolean =>
  [/[a-z]/, /[A-Z]/, /\d/, /[!@#$%^&*?]/].every((kind) => kind.test(value)) &&
  !/[()[\]/]/.test(value) &&
  looksLikePassword(value, isQuoted);

function isUserAndPassword(encoded: string): boolean {
  const [, password = ""] =
    /^[!-9;-~]+:([ -~]+)$/.exec(Buffer.from(encoded, "base64").toString()) ?? [];
  return isLiteral(password);
}

const READS_PASSWORD = "(?:sudo -S|--password-stdin|passwd\\b)";

const FORMS: Form[] = [
  { pattern: before(`(?:${PASSWORD})${ASSIGNED}`), isCredential: looksLikePassword },
  {
    // The label may be a cell, a line or some words away, so the value must show more.
    pattern: before(
      `\\bpass(?:word|phrase)\\b[^\\n]{0,60}?(?:[:|*]\\s{0,3}| (?:is|to) )|\\bpassword |` +
        "\\b(?:log ?in|sign in|credentials)\\b[^\\n]{0,60}? / ",
    ),
    isCredential: isStrong,
  },
  {
    pattern: beforeArgument(
      `\\b(?:echo|printf) (?:-n )?(?=[^|\\n]{1,300}\\|[^|\\n]{0,200}${READS_PASSWORD})`,
    ),
    isCredential: isLiteral,
  },
  {
    pattern: before(
      `(?:\\bauth ?= ?|(?:Basic|Digest)Auth|\\.login)\\([^,()]{1,100}, ?(?=\\\\?["'])`,
    ),
    isCredential: isLiteral,
  },
  {
    pattern: before(`(?:${PASSWORD})\\W{0,3}\\s{0,20}\\W{0,2}value${ASSIGNED}`),
    isCredential: looksLikePassword,
  },
  { pattern: before("\\bBasic ", "gd"), isCredential: isUserAndPassword },
  {
    pattern: before(`(?:${KEY})${ASSIGNED}|\\bBearer |Authorization\\W{1,5}[a-z-]{3,12} `),
    isCredential: isKey,
  },
  {
    pattern: before(`(?<!PUBLIC|PUB|PUBLISHABLE|IDEMPOTENCY)_KEY${ASSIGNED}`, "gd"),
    isCredential: isKey,
  },
  {
    pattern: beforeArgument(
      "--(?:[a-z]{1,12}-){0,2}(?:pass(?:w(?:or)?d|phrase)?|secret)=|\\b(?:PGPASSWORD|" +
        "MYSQL_PWD|SSHPASS)=|-pass(?:in|out)? pass:",
    ),
    isCredential: isLiteral,
  },
  {
    pattern: beforeArgument(
      "(?<!\\S)--?(?:[a-z]{1,12}-){0,2}(?:(?:store|key)?pass(?:w(?:or)?d|phrase)?|secret)" +
        " {1,3}(?:\\\\\\r?\\n\\s{0,20})?",
    ),
    isCredential: isArgument,
  },
  {
    pattern: before("--(?:[a-z]{1,12}-){0,2}(?:token|(?:api|access|secret|auth)-?key) {1,3}"),
    isCredential: isKey,
  },
  {
    pattern: before(
      "(?:IDENTIFIED (?:WITH \\w{1,40} )?BY|\\bpassword|" +
        "ConvertTo-SecureString(?: -String)?) (?=\\\\?['\"`])",
    ),
    isCredential: looksLikePassword,
  },
  {
    pattern: regex("dg")`(?<!\S)(?:-[a-zA-Z]{0,4}[uUa] ?|--(?:proxy-)?(?:user|auth)[ =])
      \\?["']?[^\s:%"']{0,100}[:%](?<bare>[^\s"']{1,300})`,
    isCredential: isLiteral,
    program: /\b(?:curl|https?|xh|smbclient|lftp)\s/,
  },
  {
    pattern: regex("dg")`(?<!\S)(?:-[a-zA-Z]{0,4}[uUa] ?|--(?:proxy-)?(?:user|auth)[ =])
      \\?(?:["'][^\s:"']{0,100}:|[^\s:"']{1,100}:\\?["'])
      (?<quoted>[^\s"'][^\n"'\\]{0,300})\\?["']`,
    isCredential: isLiteral,
    program: /\b(?:curl|https?|xh)\s/,
  },
  {
    pattern: beforeArgument(`(?:_PASS(?:WORD|PHRASE)=|IDENTIFIED BY )(?=\\\\?["'])`, "gd"),
    isCredential: (value: string): boolean => value.includes(" ") && isLiteral(value),
  },
  {
    pattern: beforeArgument("(?<!\\S)-p", "gd"),
    isCredential: isLiteral,
    program: /\b(?:mysql\w*|mariadb[\w-]*|sshpass|7za?)\s/,
  },
  {
    pattern: beforeArgument("(?<!\\S)-p ", "gd"),
    isCredential: isArgument,
    program: regex()`\b(?:sshpass\s$|(?:mongo(?:sh|dump|restore|export|import)?|cypher-shell|cqlsh|
      (?:docker|podman|az|oc|cf|registry) login)\s)`,
  },
  {
    pattern: beforeArgument("\\bhtpasswd -\\w{0,4}b\\w{0,4} \\S+ \\S+ ", "gd"),
    isCredential: isArgument,
  },
  { pattern: beforeArgument("(?<!\\S)-a ", "gd"), isCredential: isArgument, program: /-cli\s/ },
  {
    pattern: beforeArgument("(?<!\\S)-w ", "gd"),
    isCredential: isArgument,
    program: /\bldap\w+\s/,
  },
  {
    pattern: beforeArgument("(?<!\\S)-P ?", "gd"),
    isCredential: isArgument,
    program: /\b(?:sqlcmd|bcp|zip|unzip|ipmitool|mosquitto_\w+)\s/,
  },
  {
    pattern: regex("dg")`:\/\/[^\s:/"']{0,100}:(?!\d{1,5}\/)
      (?<quoted>(?:(?!@[\w.-]+[:,/])[^\s/"']){1,200})@(?=[\w[$])`,
    isCredential: isLiteral,
  },
];

/** What follows a bare value: the next parameter, a closing tag or mark, a sentence's end. */
const TAIL = /[&;][A-Za-z_ ]{2,30}=.*|<\/.*|(?:\*\*)?[.,;:)\]}\\]*$/;
/** Words about a password, as in a prompt or a help text, and a command that prints one. */
const DESCRIBES = /^(?=.* )(?:.*\bpass(?:word|phrase)\b|(?:cat|echo|pass|op|vault) )/i;
const COMMAND_START = /(?<!\\)\n| \|\|? | && |; /;
export const MENTIONS: RegExp = regex("i")`pass|pw|secret|key|token|credential|bearer|basic|
  log ?in|sign in|auth|identified|://|\s-[a-z-]`;

/** Credentials of no known vendor, which only the label or option before them gives away. */
export function matchLabelled(text: string): SecretMatch[] {
  if (!MENTIONS.test(text)) return [];
  const matches: SecretMatch[] = [];
  for (const { pattern, isCredential, program } of FORMS) {
    for (const { index, groups = {}, indices } of findAll(text, pattern)) {
      const value = groups.quoted ?? groups.bare?.replace(TAIL, "") ?? "";
      if (!isCredential(value, groups.quoted !== undefined)) continue;
      if (DESCRIBES.test(value)) continue;
      const command = text
        .slice(Math.max(0, index - 500), index)
        .split(COMMAND_START)
        .at(-1);
      if (program && !program.test(command ?? "")) continue;
      const [start = 0] = indices?.groups?.quoted ?? indices?.groups?.bare ?? [];
      matches.push({ kind: "labelled", start, end: start + value.length });
    }
  }
  return matches;
}

const PASSWORD_KEY = new RegExp(`(?:${PASSWORD})$`, "i");

/** Whether a JSON property holds a password. Its value may have spaces and quotes in it. */
export function isPasswordProperty(key: string, value: string): boolean {
  if (value.length > 300 || !PASSWORD_KEY.test(key)) return false;
  return /word$|phrase$/i.test(key) ? isLiteral(value) : looksLikePassword(value, true);
}
