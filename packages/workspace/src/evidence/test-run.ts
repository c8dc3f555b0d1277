/** The name under which a script with checks and no file is recorded. */
export const INLINE_SCRIPT = "the inline script";

/** One test, as its runner reported it. */
export interface TestResult {
  /** Its suites' names and its own. */
  names: string[];
  /** Relative to the workspace, where the runner says. */
  file?: string;
  /** `disabled` is a skip that the test itself declares, which no code under test can cause. */
  status: "passed" | "failed" | "skipped" | "disabled";
}

/** What the recorders saw of one verifier command. */
export interface TestRun {
  runners: string[];
  tests: TestResult[];
  /** Test files that gave no test, as they failed to load. */
  unloaded: string[];
  /** The Node and Python scripts that were started. */
  scripts: string[];
  /** The installed Node programs that were started, a package manager with its arguments. */
  commands: string[];
  /**
   * Runners and scripts that did not reach their end. `by` is the file that made one exit, and
   * `given` a Node program's arguments.
   */
  stops: { what: string; by?: string; given?: string[] }[];
  /** Whether a program that records its end has begun. */
  hasBegun?: boolean;
  /** What the command printed. */
  output: string;
  /** The paths at which a new file would stand in for a Python module that was loaded. */
  shadows: string[];
}
