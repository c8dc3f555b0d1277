export type Runner = "package" | "make" | "just";

/** A command line's use of a script, target or recipe. */
export interface Invocation {
  runner: Runner;
  name: string;
  /** The command as far as the name, such as `npm run build`. */
  ref: string;
  /** The package that a flag such as `--filter` chose. */
  workspace?: string;
  /** `pnpm vitest` runs a script of that name or, failing that, an installed program. */
  mayBeProgram: boolean;
}

const words = (text: string): Set<string> => new Set(text.split(/\s+/));

const OWN_COMMANDS =
  words(`access add approve-builds audit bin bugs cache cat-file cat-index catalog ci completion
  config constraints create dedupe deploy deprecate dlx doctor env exec explain fetch find-hash global help i
  ignored-builds import info init install install-test it la licenses link list ll ln login logout ls node npm outdated
  owner pack patch patch-commit patch-remove pkg plugin prune publish rb rebuild recursive remove rm root search
  self-update server set setup stage store tag un uninstall unlink unplug unpublish up update upgrade
  upgrade-interactive version versions view whoami why workspaces`);
/** Flags whose value is the next word. pnpm's `-w` takes none. */
const VALUE_FLAGS: Record<string, Set<string>> = {
  npm: words("-w --workspace --prefix"),
  pnpm: words("-F --filter -C --dir --reporter"),
  yarn: words("workspace --cwd"),
  bun: words("-F --filter --cwd"),
  make: words("-C -f --directory --file -I"),
  just: words("-f --justfile -d --working-directory"),
};
const WORKSPACE_FLAGS = words("-w --workspace -F --filter workspace");
const NAME = /^[\p{L}_][\p{L}\p{N}_:.-]*(?<![:.-])$/u;
const STAND_IN =
  /^(?:script|command|cmd|target|recipe|task|name|foo|x+|(?:my|your|some)[-_].*|.*[-_]name)$/i;

function readCommand(command: string): Invocation[] {
  const all = command.trim().split(/\s+/);
  const [program = "", ...args] = all.slice(all.findIndex((word) => !/^\w+=/.test(word)));
  if (
    !Object.hasOwn(VALUE_FLAGS, program) ||
    args.some((arg) => /^(?:--if-present|--list|-l)$/.test(arg))
  )
    return [];
  const operands: { word: string; ref: string }[] = [];
  let workspace: string | undefined;
  for (let index = 0; index < args.length && args[index] !== "--"; index++) {
    const word = args[index] as string;
    const [flag = "", value] = word.split("=");
    if (VALUE_FLAGS[program]?.has(flag)) {
      const chosen = value ?? args[++index];
      if (WORKSPACE_FLAGS.has(flag) && operands.length < 2) workspace = chosen;
    } else if (!word.startsWith("-") && value === undefined) {
      operands.push({ word, ref: [program, ...args.slice(0, index + 1)].join(" ") });
    }
  }

  const [first, second] = operands;
  const use = (runner: Runner, operand: typeof first, mayBeProgram = false): Invocation[] =>
    operand && NAME.test(operand.word) && !STAND_IN.test(operand.word)
      ? [{ runner, name: operand.word, ref: operand.ref, workspace, mayBeProgram }]
      : [];
  if (program === "make")
    return first?.word === "sure" ? [] : operands.flatMap((operand) => use("make", operand));
  if (program === "just") return use("just", first);
  if (first?.word === "run" || first?.word === "run-script")
    return use("package", second, /yarn|bun/.test(program));
  if (program === "npm") return first?.word === "test" ? use("package", first) : [];
  return program === "bun" || OWN_COMMANDS.has(first?.word ?? "")
    ? []
    : use("package", first, true);
}

export function findInvocations(line: string): Invocation[] {
  // What follows a clone or a scaffold runs in another project.
  if (line.length > 1000 || /\bgit clone\b|\bcreate[ -]/.test(line)) return [];
  return line
    .replace(/"[^"]*"|'[^']*'/g, "?")
    .replace(/(?:\s\d?>|\s[-–—(]\s|\s\().*/, "")
    .split(/&&|\|\|?|;/)
    .flatMap(readCommand);
}
