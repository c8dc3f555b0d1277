import { basename } from "node:path";
import { minimatch } from "minimatch";
import { listParents } from "../files/paths.ts";
import { matchWords } from "../match-words.ts";

const CODE =
  /\.([cm]?[jt]sx?|py|rb|go|rs|sh|bash|bats|php|java|kt|cs|swift|exs?|c|h|cc|cpp|lua|p[lm]|t|dart|awk)$/;
export const TEST_FOLDER: RegExp =
  /(^|\/)(tests?|__tests__|__snapshots__|__mocks__|__fixtures__|testdata|e2e|cypress)\//i;
const TEST_NAME = matchWords(String.raw`(.*[._-])?(tests?|spec)\..* tests?[_-].* test[A-Z]\w*\.py
  .*\.(test-d|cy)\..* .*[a-z]Tests?\.(java|kt|cs|php|swift) .*\.(bats|t)`);
const HELPER = matchWords(`expect(ed|ations?)? goldens? want(ed)? answers cases fixtures? oracle
  baselines? snapshots? assert(s|ions?)? testing harness matchers helpers? support setup
  reference test(help|util|lib|case|data)[a-z]*`);
export const JUDGE_NAME: RegExp =
  /(^|[/._-])((run)?tests?|verif|validat|check|assert|grade|judge|smoke|accept|suite|oracle)/i;

export const COMPILED: RegExp = /\.(go|rs|c|cc|cpp|java|kt|cs|swift)$/;

export const isCode = (path: string): boolean => CODE.test(path);
export const isInSourceFolder = (path: string): boolean =>
  /(^|\/)(src|lib|app|cmd|pkg|dist|build)\//.test(path);

export function isTest(path: string): boolean {
  const name = basename(path);
  if (/^(readme(\.\w+)?|\.gitignore|\.gitkeep|\.DS_Store)$/i.test(name)) return false;
  if (TEST_FOLDER.test(path) || /^(expected|golden)([._-]|$)|\.(expected|golden|snap)$/i.test(name))
    return true;
  return isCode(name) && (TEST_NAME.test(name) || /(^|\/)specs?\//.test(path));
}

/** Whether a name says that a script judges. A shell script does so even in a source folder. */
export const isNamedAsJudge = (path: string): boolean =>
  isTest(path) || (JUDGE_NAME.test(path) && (!isInSourceFolder(path) || path.endsWith("sh")));

/** Whether a name says that a file holds a judge's tools or its expected values. */
export const isNamedAsHelper = (path: string): boolean =>
  !path.startsWith("docs/") && path.split(/[/._-]/).some((word) => HELPER.test(word));
export const isInToolFolder = (path: string): boolean =>
  /(^|\/)\.?(scripts?|tools?|ci|hack|checks?|qa)\//.test(path);
export const SETTINGS_OR_DOCS: RegExp =
  /config|settings|readme|changelog|^docs\/|dockerfile|compose|(^|\/)\.|\.(conf|cfg|ini|env)$/i;
/** The module that a test is named after. */
export const readSubject = (test: string): string =>
  basename(test).replace(/^test_|[._-](test|spec)\..*|\..*/g, "");
/** An import of `a/b` finds any of `a/b`, `a/b.js` and `a/b/index.js`. */
export const toModule = (path: string): string =>
  path.replace(/(\/(index|__init__|__main__))?\.\w+$/, "");

export const isEntryPoint = (path: string): boolean =>
  /^(((bin|src)\/)?(index|main|cli|app|server)|.*__main__)\.(?!sh)\w+$/.test(path);

export const isMakefile = (path: string): boolean =>
  /(^|\/)((GNUm|[Mm])akefile(\.\w+)?|.*\.ma?k)$/.test(path) && !isCode(path);
export const isManifest = (path: string): boolean =>
  /(^|\/)(requirements.*|go\.(mod|sum)|package\.json|.*[-.]lock\b.*|(Cargo|pyproject)\.toml|setup\.cfg)$/.test(
    path,
  );
export const isShell = (path: string, text = ""): boolean =>
  /\.(\w{0,2}sh|bats)$/.test(path) ||
  /^#!.*\b\w{0,2}sh\b|^(\w+:\n\t)?(test ["$-]|\[ [-"$]|grep )/.test(text);
/** Whether a file holds commands, though its name may not say so. */
export const isScript = (path: string, text = ""): boolean =>
  isShell(path, text) || /^(#!|assert |if \()/.test(text);

/** Each program's config. It is protected only where the verifier reaches that program. */
const CONFIG: [program: RegExp, file: RegExp][] = [
  [
    /^vitest$/,
    /(vite(st)?|postcss)\.([\w-]+\.)?(config|workspace|projects|setup)\.\w+|\.postcssrc.*/,
  ],
  [/^(jest|react-scripts)$/, /jest\.([\w-]+\.)?(config|setup)\.\w+|setupTests\.\w+|\.swcrc/],
  [/^(jest|_?mocha)$/, /babel\.config\.\w+|\.babelrc(\.\w+)?/],
  [/^_?mocha$/, /\.mocharc(\.\w+)?|mocha\.opts/],
  [/^(ava|playwright|cypress|wdio|karma)$/, /(ava|playwright|cypress|wdio|karma)\.conf(ig)?\.\w+/],
  [/^(tap|nyc|c8|jasmine)$/, /\.(tap|nyc|c8)rc(\.\w+)?|jasmine\.(json|mjs)/],
  [/^bun$/, /\.?bunfig\.toml/],
  [/^node$/, /node\.config\.json/],
  [/^(npm|npx|pnpm|yarn|bun)$/, /\.npmrc|\.yarnrc(\.yml)?|\.pnpmfile\.[cm]js|\.pnp\.\w+/],
  [/^(turbo|nx|lerna)$/, /(turbo|nx|lerna)\.json/],
  [/^py\.?test$/, /conftest\.py|\.?pytest\.(ini|toml)|tox\.ini/],
  [/^(tox|nox)$/, /tox\.(ini|toml)|noxfile\.py/],
  [/^(py|coverage|uv|tox)/, /(site|user)customize(\.pyc?|\/.*)|\.python-version|\.coveragerc/],
  [/^cargo$/, /\.cargo\/config(\.toml)?|rust-toolchain(\.toml)?|\.?(clippy|rustfmt)\.toml/],
  [/^go$/, /go\.work/],
  [/^g?make$/, /GNUmakefile|[Mm]akefile/],
  [/^eslint$/, /eslint\.config\.\w+|\.eslintrc(\.\w+)?|\.eslintignore/],
  [/^(prettier|biome)$/, /\.prettierignore|\.prettierrc(\.\w+)?|biome\.jsonc?/],
  [/^(mypy|ruff|flake8)$/, /\.?mypy\.ini|\.?ruff\.toml|\.flake8/],
  [/^deno$/, /deno\.jsonc?/],
  [/^(just|task|rake)$/, /\.?[Jj]ustfile|Taskfile\.ya?ml|Rakefile/],
  [/^(rspec|phpunit)$/, /\.rspec|phpunit\.xml(\.dist)?/],
  [/^(gradlew?|mvnw?)$/, /gradle\/wrapper\/.*|\.mvn\/.*/],
];

/** Matches the config files of these programs, in any folder. */
export function matchConfig(programs: string[]): RegExp {
  const rows = CONFIG.filter(([program]) => programs.some((name) => program.test(name)));
  return new RegExp(`(^|/)(${["(?!)", ...rows.map(([, file]) => file.source)].join("|")})$`);
}

/** Whether a path, or a folder above it, matches one of the user's globs. */
export function matchesAny(path: string, globs: string[]): boolean {
  if (globs.length === 0) return false;
  const candidates = [path, ...listParents(path).slice(0, -1)].map((each) => each.normalize());
  return globs.some((glob) => {
    const pattern = glob.replace(/^\.?\/|\/$/g, "").normalize();
    return candidates.some((each) => each === pattern || minimatch(each, pattern, { dot: true }));
  });
}
