/** One simple command of a shell text. */
export interface ShellCommand {
  words: string[];
  /** Whether its output is piped, saved or substituted, or it runs in the background. */
  captured: boolean;
}

const SUBSTITUTION = /\$\(([^()]*)\)|`([^`]*)`/g;
const TOKEN =
  /#[^\n]*|\d?>&[\d-]|&&|\|\||\d?>>?|[;|&\n()<]|(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s;|&()<>"'\\])+/g;
const PREFIX = /^(\w+=.*|if|then|else|elif|do|while|until|!|\{|exec|time|command|builtin)$/s;

function unquote(word: string): string {
  return word.replace(
    /"((?:\\.|[^"\\])*)"|'([^']*)'|\\(.)/gs,
    (_all, double, single, escaped) => double ?? single ?? escaped,
  );
}

const NAMES_FILE = /(?<![^\s;])(\w+)=["']?([\w.][\w./-]*\.\w+)["']?(?![^\s;])/g;

/** Puts a file's name where a variable that was set to it is used. */
function expandFileNames(text: string): string {
  const files = new Map<string, string>();
  const pattern = new RegExp(`${NAMES_FILE.source}|\\$(?:(\\w+)|\\{(\\w+)\\})`, "g");
  return text.replace(pattern, (all, name?: string, file = "", bare?: string, braced = "") => {
    if (name) files.set(name, file);
    return files.get(bare ?? braced) ?? all;
  });
}

/**
 * Splits shell text into commands, well enough to see what it runs. It never fails, and runs
 * nothing.
 */
export function parseShell(source: string): ShellCommand[] {
  const inner: ShellCommand[] = [];
  let text = expandFileNames(source).replace(/\\\r?\n/g, " ");
  for (let depth = 0; depth < 4; depth++) {
    text = text.replace(SUBSTITUTION, (_all, modern?: string, old?: string) => {
      inner.push(
        ...parseShell(modern ?? old ?? "").map(({ words }) => ({ words, captured: true })),
      );
      return "$_";
    });
  }
  const commands: ShellCommand[] = [];
  let current: ShellCommand = { words: [], captured: false };
  let redirect: string | undefined;
  for (const [token] of `${text}\n`.matchAll(TOKEN)) {
    if (token.startsWith("#") || /^\d?>&/.test(token)) continue;
    if (/^(&&|\|\||[;|&\n()])$/.test(token)) {
      if (current.words.length > 0)
        commands.push({ ...current, captured: current.captured || /^[|&]$/.test(token) });
      current = { words: [], captured: false };
      redirect = undefined;
    } else if (/^\d?>>?$/.test(token)) redirect = token;
    else if (redirect) {
      current.captured ||= !redirect.startsWith("2") && token !== "/dev/null";
      redirect = undefined;
    } else if (token !== "<" && (current.words.length > 0 || !PREFIX.test(token)))
      current.words.push(unquote(token));
  }
  return [...commands, ...inner];
}
