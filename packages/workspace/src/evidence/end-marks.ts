import { basename } from "node:path";
import { sha256 } from "@pickled/system/internal";
import { findCTests } from "../protection/inline-tests.ts";
import type { Protection } from "../protection/protection.ts";

/** The name under which a marked program is recorded. */
export const TEST_PROGRAM = "the test program";

const toLine = (event: string): string => `{"${event}":"${TEST_PROGRAM}"}`;
const [BEGAN, ENDED] = ["began", "ended"].map((event) => JSON.stringify(`${toLine(event)}\n`));

/** A line for the script through which `go run` starts the program `$1`. */
export const NOTE_GO_START: string = `grep -qs main.pickledNote "$1" && echo '${toLine("began")}' >> "$PICKLED_TEST_LOG"`;

/** A header may be included twice, and a feature macro must come before any system header. */
function markC(text: string): string {
  const hasMain = /\bmain\s*\([^()]*\)\s*\{/;
  const guard = "int pickled_guard __attribute__((cleanup(pickled_end), unused)) = 0;";
  const marked = text
    .replace(/(?<![\w.>]|void )(std::|::)?(exit|_exit|_Exit)\s*\(/g, "pickled_exit(")
    .replace(hasMain, `$& ${guard}`);
  const once = (name: string, code: string): string =>
    `\n#ifndef PICKLED_${name}\n#define PICKLED_${name}\n${code}\n#endif\n`;
  const head = `static void pickled_end(int *) __attribute__((unused));
static void pickled_exit(int) __attribute__((unused, noreturn));`;
  const tail = `#include <stdio.h>
#include <stdlib.h>
static void pickled_note(const char *line) {
  const char *path = getenv("PICKLED_TEST_LOG");
  FILE *log = path ? fopen(path, "a") : NULL;
  if (log) { fputs(line, log); fclose(log); }
}
static void pickled_end(int *guard) { (void) guard; pickled_note(${ENDED}); }
static void pickled_exit(int code) { pickled_end(&code); exit(code); }`;
  const begin = `#include <signal.h>
static void pickled_abort(int code) { pickled_end(&code); }
__attribute__((constructor(101))) static void pickled_begin(void) { pickled_note(${BEGAN}); signal(SIGABRT, pickled_abort); }\n`;
  if (marked === text) return text;
  return once("HEAD", head) + marked + once("TAIL", tail) + (hasMain.test(text) ? begin : "");
}

/** Each block opens with a line such as `#ifdef TEST`, and only an exit inside it is the test's own. */
const markCTests = (text: string): string =>
  findCTests(text).reduceRight((marked, { start, end }) => {
    const body = marked.indexOf("\n", start);
    return marked.slice(0, body) + markC(marked.slice(body, end)) + marked.slice(end);
  }, text);

/** Imported packages start before `main`, so it first ends what `NOTE_GO_START` began. */
const markGo = (text: string): string =>
  `${text
    .replace(/^package main\b/m, '$&; import pickledos "os"')
    .replace(/\bos\.Exit\(/g, "pickledExit(os.Exit)(")
    .replace(
      /^func main\(\) \{/m,
      `$& pickledNote(${ENDED} + ${BEGAN}); defer pickledNote(${ENDED});`,
    )}
func pickledExit(exit func(int)) func(int) { return func(code int) { pickledNote(${ENDED}); exit(code) } }
func pickledNote(line string) {
	log, _ := pickledos.OpenFile(pickledos.Getenv("PICKLED_TEST_LOG"), pickledos.O_WRONLY|pickledos.O_APPEND|pickledos.O_CREATE, 0o600)
	log.WriteString(line)
}
`;

const markRust = (text: string): string =>
  `${text
    .replace(
      /(?<![\w.:])((?:\w+::)*exit)\(/g,
      "(|code: i32| { drop(crate::PickledEnd); $1(code) })(",
    )
    .replace(/^fn main\(\)[^{]*\{/m, `$& pickled_note(${BEGAN}); let _end = PickledEnd;`)}
struct PickledEnd;
impl Drop for PickledEnd { fn drop(&mut self) { pickled_note(${ENDED}) } }
fn pickled_note(line: &str) {
    let path = std::env::var("PICKLED_TEST_LOG").unwrap_or_default();
    let log = std::fs::OpenOptions::new().append(true).create(true).open(path);
    let _ = log.and_then(|mut log| std::io::Write::write_all(&mut log, line.as_bytes()));
}
`;

const markJava = (text: string): string =>
  text.replaceAll("System.exit(", "pickledExit(").replace(
    /void main\(/,
    `void main(String[] args) throws Throwable { pickledNote(${BEGAN}); try { pickledMain(args); } finally { pickledNote(${ENDED}); } }
static void pickledExit(int code) { pickledNote(${ENDED}); System.exit(code); }
static void pickledNote(String line) {
  try (java.io.Writer log = new java.io.FileWriter(System.getenv("PICKLED_TEST_LOG"), true)) { log.write(line); }
  catch (Exception error) {}
}
static void pickledMain(`,
  );

/** Only the script that PHP was started with has a beginning and an end. */
function markPhp(text: string): string {
  const note = (line = ""): string =>
    `\\file_put_contents(\\getenv("PICKLED_TEST_LOG"), ${line}, FILE_APPEND)`;
  const ifMain = (line = ""): string =>
    `\nif (\\get_included_files()[0] === __FILE__) ${note(line)};\n`;
  const leave = `(function ($code = 0) { ${note(ENDED)}; exit($code); })`;
  const head = /<\?php(\s|\/\/.*|\/\*[\s\S]*?\*\/|declare\s*\(.*?\);|namespace [\w\\]+;)*/;
  const marked = text
    .replace(
      /(?<![\w$>:]|function )(?:exit|die)\s*([(;])/g,
      (_, next) => `${leave}(${next === ";" ? ");" : ""}`,
    )
    .replace(head, (start) => start + ifMain(BEGAN));
  const isInPage = marked.lastIndexOf("?>") > marked.lastIndexOf("<?");
  return marked + (isInPage ? "<?php" : "") + ifMain(ENDED);
}

const prependCode = (script: string, code: string): string =>
  script.replace(/^(#!.*\n)?/, (shebang) => shebang + code);

/** Perl's recorder sees `exit`, and this `POSIX::_exit`, which skips every `END`. */
function markPerl(text: string): string {
  const note = (line = ""): string =>
    `{ open my $log, ">>", $ENV{PICKLED_TEST_LOG}; print $log ${line} if $0 eq __FILE__ }`;
  return prependCode(text, `BEGIN ${note(BEGAN)} END ${note(ENDED)}\n`);
}

/** Unlike `$$`, this differs in a subshell. */
const SHELL_ID = "$(exec sh -c 'echo $PPID')";
const LOADS = /(?:\.|source)(?<=(?:^|[;&|{(])[ \t]*(?:\.|source))(?= )/gm;

/** Whether a `.` passes no argument and has commands after it, which an exit would skip. */
const goesOn = (rest: string): boolean =>
  /^\S+ +[^\s;&|)]+[ \t]*(\|\||&&|[;\r\n])(?!\s*[)}])/.test(
    rest.replace(/\$\(([^()]|\([^()]*\))*\)/g, "it"),
  );

/**
 * Code that a script sources can end it just as well. A judge that is sourced has no end of its own.
 * A function may end a subshell by design, as in `$(main --help)`, so there only an exit on loading counts.
 */
function markShell(text: string, path: string): string {
  const note = (event: string): string => `echo '${toLine(event)}' >> "$PICKLED_TEST_LOG"`;
  const id = sha256(path);
  // A failure is no early pass, and may be what another script expects.
  const onFailure = `pickled_fail() { [ $? = 0 ] || ${note("ended")}; }; trap pickled_fail EXIT`;
  const head = `[ -n "\${pickled_top-}" ] || { pickled_top=${id}; ${note("began")}; ${onFailure}; }
pickled_end() { set -- "\${1:-$?}"; ${note("ended")}; \\exit "$1"; }
pickled_exit() { set -- "\${1:-$?}"; [ "$1 $pickled_loads" != "0 0:${SHELL_ID}" ] || ${note("began")}; \\exit "$1"; }
pickled_loads=; shopt -s expand_aliases 2>/dev/null || :; alias exit=pickled_exit\n`;
  const tail = `pickled_status=$?; [ "$pickled_top" != ${id} ] && return $pickled_status; pickled_end $pickled_status`;
  const marked = text
    .replace(/(?<=(^|[;&|{()]|\b(then|else|do))\s*)exit\b(?!\()/gm, "pickled_end")
    .replace(LOADS, (word, at, whole) =>
      goesOn(whole.slice(at, at + 300)) ? `pickled_loads=$#:${SHELL_ID} command ${word}` : word,
    );
  return `${prependCode(marked, head)}\n${tail}\n`;
}

const SOURCES = /(^|[;&|{(])[ \t]*(\.|source) .*/gm;
const MARKERS: [name: RegExp, holds: RegExp, mark: (text: string, path: string) => string][] = [
  [/\.(c|h|cc|cpp|hpp)$/, /\b(main|_?[eE]xit)\s*\(/, markC],
  [/\.go$/, /^func main\(\) \{/m, markGo],
  [/\.rs$/, /^fn main\(\)/m, markRust],
  [/\.java$/, /void main\(String/, markJava],
  [/\.(pl|t)$/, /^/, markPerl],
  [/\.php$/, /<\?php/, markPhp],
  [/\.(ba)?sh$/, /^(?![\s\S]*\bexec (?!\d*[<>]))/, markShell],
  [/^/, /^#!.*\b(ba)?sh\b(?![\s\S]*\bexec (?!\d*[<>]))/, markShell],
];

/**
 * No recorder can see who ends a compiled test program, a PHP script or a shell script. This gives
 * each a text that records when it begins, and when it ends of its own accord. `changed` has the
 * texts that differ from the fixture's.
 */
export function markEnds(files: Protection, changed: Map<string, string>): Map<string, string> {
  const inline = [...files.reach.sources.keys()].flatMap((path): [string, string][] => {
    const text = changed.get(path) ?? files.readText(path) ?? "";
    const marked = markCTests(text);
    return marked === text ? [] : [[path, marked]];
  });
  const texts = files.guarded.map((path) => [path, files.readText(path) ?? ""] as const);
  const sourcing = texts.flatMap(([, text]) => text.match(SOURCES) ?? []).join();
  const judges = texts.flatMap(([path, text]): [string, string][] => {
    const [, , mark] = MARKERS.find(([name, holds]) => name.test(path) && holds.test(text)) ?? [];
    // Only a shell script that sources another, or is sourced, shares its process.
    const isAlone =
      mark === markShell && !text.match(SOURCES) && !sourcing.includes(basename(path));
    return mark && !isAlone ? [[path, mark(text, path)]] : [];
  });
  return new Map([...inline, ...judges]);
}
