/** Endings that make a word a file's name, where `os.path` and `example.com` are none. */
export const FILE_ENDING = new RegExp(
  String.raw`[^/.]\.(?:[cm]?[jt]sx?|md[xc]?|txt|rst|json[c5l]?|ya?ml|toml|ini|cfg|conf|lock|` +
    "xml|html?|s?css|vue|svelte|astro|pyi?|ipynb|go|mod|rs|rb|java|kts?|gradle|swift|" +
    "cs|csproj|cc|cpp|c|hpp|h|php|exs?|dart|lua|zig|sh|bash|ps1|sql|proto|graphql|" +
    "prisma|tf|mk|nix|snap|csv|png|svg|jpe?g)$",
);

/** What a program may write as it runs, unlike code and docs. */
export const DATA_ENDING = /\.(?:jsonl?|csv|txt|lock|xml|html?|snap|png|svg|jpe?g)$/;

/** Folders that a build or an install makes, whether or not git is told to ignore them. */
export const GENERATED_FOLDER = new RegExp(
  String.raw`(?:^|\/)(?:node_modules|dist|build|out|output|target|coverage|_*generated_*|` +
    String.raw`vendor|tmp|temp|logs|\.?venv|\.git|\.cache|\.next|__pycache__)(?:\/|$)`,
);

/** Names that any project may have, so that naming one says nothing about this repository. */
export const COMMONPLACE_NAME = new RegExp(
  String.raw`^(?:\..*|(?:index|main|app|mod|lib|setup|config|settings|utils?|types?|test|` +
    "server|client|__init__|conftest|requirements|pyproject|package|package-lock|" +
    "pnpm-lock|tsconfig|cargo|go|docker-compose|readme|changelog|agents|claude|" +
    String.raw`gemini|skill|llms)\.\w+|.+\.(?:lock|config\.\w+))$`,
  "i",
);

/** What history holds below these was another project's, or stood for one. */
export const BORROWED_FOLDER = new RegExp(
  String.raw`(?:^|\/)_*(?:vendor\w*|third[-_]?party|node_modules|Godeps|deps|tests?|specs?|` +
    "e2e|fixtures?|testdata|mocks?|examples?|samples?|templates?|demos?|" +
    String.raw`playgrounds?)_*\/`,
  "i",
);

/** Where an agent or an editor keeps each person's own set-up. */
export const PERSONAL_FOLDER =
  /^\.(?:claude|agents|codex|cursor|gemini|opencode|windsurf|kiro|roo|vscode|idea|zed|config)\//;

/** A tool's folder holds whatever each user made with that tool. */
export const HIDDEN_FOLDER = /(?:^|\/)\.(?!github\/)\w[^/]*\//;

const EXAMPLE_WORDS = new Set(
  "foo bar baz qux my your example sample some something specific name here new xxx xyz x y abc todo feature".split(
    " ",
  ),
);

/** `my_tool.go`, `EventNameHere.py`, `NNNN-title.md`, `task_001.txt`, `path/to/file`. */
export function isExampleName(path: string): boolean {
  if (/(?:^|\/)path\/to\/|([NXY])\1{2}|[a-z][-_]0*[123]\.\w+$/.test(path)) return true;
  const words = path.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  return words
    .split(/[^a-z]+/)
    .some((word) => EXAMPLE_WORDS.has(word) || /^(?:my|your)[a-z]{3,}$/.test(word));
}
