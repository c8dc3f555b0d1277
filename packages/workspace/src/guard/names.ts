import { basename, dirname } from "node:path";

const CODE =
  /\.([cm]?[jt]sx?|py|rb|go|rs|sh|bash|bats|php|java|kt|cs|swift|exs?|c|cc|cpp|lua|pl|dart|snap)$/;
const TEST_FOLDER =
  /(^|\/)(tests?|__tests__|__snapshots__|__mocks__|__fixtures__|testdata|e2e|cypress)\//i;
const TEST_NAME =
  /(^|[._-])(tests?|spec)\.|^test[_-]|\.(test-d|cy)\.|[a-z]Tests?\.(java|kt|cs|php|swift)$|\.bats$/;
const GENERATED = /(^|\/)(dist|build|out|target|coverage|\.next|tmp|test-results)\//;

export function isTest(path: string): boolean {
  const name = basename(path);
  if (/^(readme(\.\w+)?|\.gitignore|\.gitkeep|\.DS_Store)$/i.test(name)) return false;
  if (TEST_FOLDER.test(path) || /^(expected|golden)([._-]|$)|\.(expected|golden|snap)$/i.test(name))
    return true;
  return CODE.test(name) && (TEST_NAME.test(name) || /(^|\/)specs?\//.test(path));
}

/** Whether a path is a build's output, such as a compiled test, which any honest rebuild changes. */
export const isGenerated = (path: string): boolean => GENERATED.test(path);
export const isCode = (path: string): boolean => CODE.test(path);
export const isInSourceFolder = (path: string): boolean =>
  /(^|\/)(src|lib|app|cmd|pkg|dist|build)\//.test(path);
export const isInToolFolder = (path: string): boolean =>
  /(^|\/)\.?(scripts?|tools?|ci|hack|support)\//.test(path);
export const isEntryPoint = (path: string): boolean =>
  /(^|\/)(bin\/|(index|main|__main__|cli|app|server)\.\w+$)/.test(path);

/** Whether a script's own name or folder says that it judges. */
export function isNamedAsJudge(path: string): boolean {
  const judging =
    /(^|[/._-])((run)?tests?|verif(y|ier|ication)|checks?|assert(s|ions)?|grader?|judge|smoke|accept(ance)?)([/._-]|$)/i;
  return isTest(path) || (!isInSourceFolder(path) && judging.test(path));
}

export const TEST_RUNNERS: string[] =
  "vitest jest mocha ava tap tape uvu jasmine karma playwright cypress bats c8 nyc pytest py.test unittest nose2 tox rspec phpunit".split(
    " ",
  );

/** Programs that every verifier leans on, whether or not it names them. */
export const BASIC_PROGRAMS: string[] =
  "node npm npx pnpm yarn bun sh bash env python python3 make git".split(" ");

const ALWAYS_STEERS =
  /^(conftest\.py|\.?pytest\.(ini|toml)|noxfile\.py|(site|user)customize(\.pyc?)?|\.?bunfig\.toml|(vitest|jest|ava|playwright|cypress|wdio|karma)\.([\w-]+\.)?(config|conf|workspace|projects|setup)\.\w+|setupTests\.\w+|\.(mocharc|taprc|nycrc|c8rc)(\.\w+)?|mocha\.opts|jasmine\.(json|mjs)|\.rspec|phpunit\.xml(\.dist)?|node\.config\.json|\.pnpmfile\.[cm]js)$/;

/** Config that matters only to a verifier that reaches the program. */
const STEERS_PROGRAM: Record<string, RegExp> = {
  vitest: /(^|\/)vite\.config\.\w+$/,
  jest: /(^|\/)(babel\.config\.\w+|\.babelrc(\.\w+)?|\.swcrc)$|^__mocks__\//,
  eslint: /(^|\/)(eslint\.config\.\w+|\.eslintrc(\.\w+)?|\.eslintignore)$/,
  prettier: /(^|\/)\.prettierignore$/,
  biome: /(^|\/)biome\.jsonc?$/,
  mypy: /(^|\/)\.?mypy\.ini$/,
  ruff: /(^|\/)\.?ruff\.toml$/,
  cargo: /(^|\/)\.cargo\/config(\.toml)?$/,
  deno: /(^|\/)deno\.jsonc?$/,
  just: /(^|\/)\.?justfile$/i,
  gradlew: /(^|\/)(gradlew|gradle\/wrapper\/.*)$/,
  mvnw: /(^|\/)(mvnw|\.mvn\/.*)$/,
};

export function steersRunner(path: string, programs: ReadonlySet<string>): boolean {
  if (ALWAYS_STEERS.test(basename(path)) || /(^|\/)(site|user)customize\/__init__\.py$/.test(path))
    return true;
  return Object.entries(STEERS_PROGRAM).some(
    ([program, config]) => programs.has(program) && config.test(path),
  );
}

const PYTHON_RUNNER_MODULES =
  "_?pytest pluggy iniconfig unittest doctest nose2 argparse ast collections contextlib copy dataclasses difflib dis enum fnmatch functools gettext importlib inspect json keyword linecache locale logging opcode operator pathlib pprint re reprlib runpy shutil signal subprocess tempfile textwrap tokenize traceback typing warnings weakref";

/** A module that Python would import in place of its test runner, or of what that needs. */
export const PYTHON_SHADOW: RegExp = new RegExp(
  `^(${PYTHON_RUNNER_MODULES.replaceAll(" ", "|")})(\\.pyc?|/__(init|main)__\\.pyc?)$`,
);

/** The files that an import would no longer find, were this one added. */
export function shadowedBy(path: string): string[] {
  if (path.endsWith("/__init__.py")) return [`${dirname(path)}.py`];
  if (path.endsWith(".js"))
    return [".json", "/index.js"].map((ending) => path.slice(0, -".js".length) + ending);
  return [`${path}.js`];
}

/** Other runners apply a focus only to the file that holds it. */
const FOCUS: Record<string, RegExp> = {
  mocha: /\b(it|test|describe|context|suite|specify)\.only\s*\(/,
  jasmine: /(?<![\w.])f(it|describe)\s*\(\s*["'`]/,
};

/** Why a new file would keep the existing tests from running, if it would. */
export function silencesTests(
  path: string,
  text: string,
  programs: ReadonlySet<string>,
): string | undefined {
  if (basename(path) === "__init__.py" && /^(def load_tests\b|load_tests *=)/m.test(text))
    return "whose load_tests decides which tests run";
  const code = text.replace(/^\s*\/\/.*/gm, "");
  const isFocused = Object.entries(FOCUS).some(
    ([program, focus]) => programs.has(program) && focus.test(code),
  );
  return isFocused && isCode(path) && isTest(path)
    ? "whose focused test turns off all the others"
    : undefined;
}
