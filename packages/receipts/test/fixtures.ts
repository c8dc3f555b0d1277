import { assembleReceipt, buildCell, questionCell } from "../src/internal.ts";

export const yes = (more = {}) => ({
  status: "scored",
  verdict: "YES",
  passed: true,
  coverage: 100,
  factsCovered: ["install"],
  factsMissed: [],
  misstatementsHit: [],
  provenanceOk: true,
  toolsUsed: [],
  ...more,
});

export const missed = (diagnosis = {}, more = {}) =>
  yes({
    verdict: "NO",
    passed: false,
    coverage: 0,
    factsCovered: [],
    factsMissed: ["install"],
    diagnosis: [{ id: "install", cause: "not-known", ...diagnosis }],
    ...more,
  });

export const vetoed = (more = {}) =>
  yes({
    verdict: "NO",
    passed: false,
    veto: "misstatement",
    misstatementsHit: ["old_name"],
    diagnosis: [{ id: "old_name", cause: "taught-by-source", file: "docs/setup.md", line: 40 }],
    ...more,
  });

export const errored = (error = "ANTHROPIC_API_KEY is not set.", more = {}) => ({
  status: "error",
  error,
  ...more,
});

export const attempt = (status, more = {}) => ({
  status,
  changedFiles: [{ status: "M", path: "src/job.js" }],
  commands: [
    {
      group: "failToPass",
      name: "retries",
      run: "npm test",
      exitCode: status === "passed" ? 0 : 1,
      passed: status === "passed",
      timedOut: false,
    },
  ],
  ...more,
});

/** `where` is `agent/context`. The context `blind` is memory, and any other injects the readme. */
function outlineOf(where) {
  const [agent, context] = where.split("/");
  const isBlind = context === "blind";
  return {
    coord: { agent, context },
    mode: isBlind ? "memory" : "inject",
    source: isBlind ? null : "readme",
  };
}

function receiptOf(kind, tasks, more) {
  const cells = tasks.flatMap((task) => task.cells);
  const executions = cells.flatMap((cell) => cell.trials ?? cell.attempts).length;
  return assembleReceipt({
    receiptVersion: 1,
    kind,
    status: "complete",
    product: { name: "acme", description: "A job queue for Node" },
    sources: [{ id: "readme", kind: "path", location: "README.md", sha256: "a".repeat(64) }],
    facts: {
      install: { statement: "It installs from npm.", match: { allOf: ["npm install acme"] } },
    },
    misstatements: {
      old_name: { statement: "Names the retired package.", match: { anyOf: ["acme-legacy"] } },
    },
    plan: {
      expandedCells: cells.length,
      selectedCells: cells.length,
      expandedExecutions: executions,
      selectedExecutions: executions,
    },
    [kind]: tasks,
    ...more,
  });
}

/** From `{ task: { "agent/context": trials } }`. */
export function questions(tasks, more = {}) {
  const results = Object.entries(tasks).map(([id, cells]) => ({
    id,
    question: `How do I ${id}?`,
    contractHash: `contract of ${id}`,
    expects: ["install"],
    rejects: ["old_name"],
    cells: Object.entries(cells).map(([where, trials]) =>
      questionCell({ outline: outlineOf(where), trials }),
    ),
  }));
  return receiptOf("questions", results, more);
}

/** From `{ task: { "agent/context": attempts } }`. */
export function builds(tasks, { verifierProof = "passed", diagnosis = undefined, ...more } = {}) {
  const results = Object.entries(tasks).map(([id, cells]) => ({
    id,
    goal: `Make it ${id}.`,
    cells: Object.entries(cells).map(([where, attempts]) =>
      buildCell({ outline: outlineOf(where), verifierProof, attempts, diagnosis }),
    ),
  }));
  return receiptOf("builds", results, more);
}

/** `count` tasks named `t0`, `t1` and so on. */
export function manyTasks(count, cellsOf) {
  return Object.fromEntries(
    Array.from({ length: count }, (_, index) => [`t${index}`, cellsOf(index)]),
  );
}

/** Only the fields that receipts had before `receiptVersion`. */
export function earlierReceipt() {
  const cell = {
    mode: "inject",
    source: "readme",
    reason: "",
    passedTrials: 0,
    totalTrials: 0,
    passRate: 0,
  };
  return {
    kind: "questions",
    product: { name: "café", description: "A job queue" },
    sources: [
      { id: "readme", type: "file", source: "./README.md", content: "PRIVATE source text" },
    ],
    facts: {
      install: { statement: "It installs from npm.", match: { allOf: ["npm install acme"] } },
    },
    misstatements: {
      old_name: { statement: "Names the retired package.", match: { anyOf: ["acme-legacy"] } },
    },
    threshold: 80,
    plan: { expandedCells: 2, selectedCells: 2, expandedExecutions: 2, selectedExecutions: 2 },
    summary: { total: 2, yes: 1, partial: 0, no: 0, errors: 1, score: 100 },
    questions: [
      {
        id: "setup",
        question: "How do I setup?",
        cells: [
          {
            ...cell,
            coord: { agent: "api", context: "handed" },
            verdict: "YES",
            passedTrials: 1,
            totalTrials: 1,
            passRate: 100,
            meanCoverage: 100,
            trials: [yes({ response: "PRIVATE: run npm install acme" })],
          },
          {
            ...cell,
            coord: { agent: "coder", context: "handed" },
            verdict: "NO",
            error: "The agent timed out.",
            meanCoverage: 0,
            trials: [errored("The agent timed out.")],
          },
        ],
      },
    ],
  };
}
