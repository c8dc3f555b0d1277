import type { Project, QuestionSpec } from "@pickled/config";
import type { QuestionCell, QuestionResult, Receipt, Trial } from "@pickled/receipts";
import { assembleReceipt, diffVerdicts, questionCell } from "@pickled/receipts/internal";
import type { SourceDocument } from "@pickled/scoring";
import { CLAIM_RULES_VERSION, indexSource } from "@pickled/scoring/internal";
import { InputError } from "@pickled/system";
import { quantify } from "@pickled/system/internal";
import { pickContract } from "../contract.ts";
import { checkWholeNumber } from "../options.ts";
import { questionContractHash } from "../plan/hashes.ts";
import { loadApi } from "../project-api.ts";
import { createProjectRedactor } from "../redactor.ts";
import { judgeAgain, redactJudged } from "../run/redacted-trials.ts";
import { scoreEvidence } from "../score-evidence.ts";
import { loadChecks } from "../trace-checks.ts";
import type { RunEvent } from "../types.ts";
import { findReceipt } from "./recorded-runs.ts";

/** What re-scoring needs. */
export interface RescoreOptions {
  project: Project;
  /** A run's id, or a verbose receipt's path. Defaults to the last run that has answers. */
  from?: string;
  /** Overrides the config's threshold. */
  threshold?: number;
  onEvent?: (event: RunEvent) => void;
}

const listTrials = ({ questions = [] }: Receipt): Trial[] =>
  questions.flatMap(({ cells }) => cells.flatMap(({ trials }) => trials));

/** An error keeps its answer where only the judging of it failed. */
const hasAnswer = ({ status, checks, response }: Trial): boolean =>
  status === "scored" || checks !== undefined || response !== undefined;

const holdsAnswers = (receipt: Receipt): boolean => listTrials(receipt).some(hasAnswer);

function refuseUnlessAnswers(receipt: Receipt, label: string): void {
  const refuse = (why: string): InputError =>
    new InputError({ code: "nothing-to-rescore", message: `${label} ${why}` });
  if (receipt.kind === "builds")
    throw refuse("holds builds, which are judged by their verifiers. Name a run of questions.");
  if (!holdsAnswers(receipt)) throw refuse('holds no answer. Run "pickled check" first.');
  if (
    listTrials(receipt).some((trial) => trial.status === "scored" && trial.response === undefined)
  ) {
    throw refuse(
      "is CI-safe, so it holds no answers. Use a receipt written with --verbose, " +
        'or an id from "pickled runs".',
    );
  }
}

/** Today's question for each recorded id. Its words count first, as an id can be renamed. */
function pairQuestions(
  recorded: QuestionResult[],
  specs: QuestionSpec[],
): Map<string, QuestionSpec> {
  const pairs = new Map<string, QuestionSpec>();
  let unpaired = specs;
  for (const fields of [["id", "question"], ["question"], ["id"]] as const) {
    const makeKey = (task: QuestionResult | QuestionSpec): string =>
      JSON.stringify(fields.map((field) => task[field]));
    const byKey = new Map(unpaired.map((spec) => [makeKey(spec), spec]));
    for (const old of recorded.filter(({ id }) => !pairs.has(id))) {
      const spec = byKey.get(makeKey(old));
      if (spec) pairs.set(old.id, spec);
      byKey.delete(makeKey(old));
    }
    const paired = new Set(pairs.values());
    unpaired = unpaired.filter((spec) => !paired.has(spec));
  }
  return pairs;
}

export async function rescoreRun(options: RescoreOptions): Promise<Receipt> {
  const { project, from = "latest", threshold, onEvent } = options;
  checkWholeNumber("threshold", threshold);
  const receipt = await findReceipt({ name: from, path: project.file, accept: holdsAnswers });
  const label = from === "latest" || from === receipt.runId ? `run ${receipt.runId}` : from;
  refuseUnlessAnswers(receipt, label);
  const { config } = project;
  const api = await loadApi(project);
  const redactor = createProjectRedactor(project);
  const today = pairQuestions(receipt.questions ?? [], config.questions);
  // Causes are found in the text that the agent was given, which the receipt holds.
  const sources = new Map(
    receipt.sources.map(({ id, documents }) => [id, documents && indexSource(documents)]),
  );
  const findDocuments = ({ source }: QuestionCell): SourceDocument[] | undefined =>
    receipt.sources.find(({ id }) => id === source)?.documents;
  const providers = new Map(receipt.agents?.map(({ id, provider }) => [id, provider]));

  function rescoreTrial(
    trial: Trial,
    cell: QuestionCell,
    asked: string,
    spec: QuestionSpec,
  ): Trial {
    if (trial.status === "error" && trial.response === undefined) return trial;
    if (asked !== spec.question) {
      const error =
        `Question "${spec.id}" was reworded after this answer. ` +
        'Ask it again with "pickled check".';
      return { status: "error", index: trial.index, error };
    }
    const source = cell.source === null ? undefined : sources.get(cell.source);
    const contract = pickContract(config, spec);
    const provider = providers.get(cell.coord.agent);
    return scoreEvidence({
      api,
      redactor,
      documents: findDocuments(cell),
      evidence: trial,
      provider,
      question: asked,
      contract,
      mode: cell.mode,
      source,
    });
  }

  const rescoreQuestion = async ({
    id,
    question,
    cells,
    contractHash: recordedHash,
  }: QuestionResult): Promise<QuestionResult[]> => {
    const spec = today.get(id);
    if (spec === undefined) {
      onEvent?.({
        type: "warning",
        message: `Question "${id}" is no longer in the config, so it is left out.`,
      });
      return [];
    }
    const checks = await loadChecks(project, spec);
    const contractHash = checks.extendHash(questionContractHash(config, { ...spec, question }));
    const isSameContract = contractHash === recordedHash && question === spec.question;
    const rescored = cells.map(async (cell) => {
      const control = (config.contexts[cell.coord.context] ?? cell).control || undefined;
      // It has no answer to score.
      if (cell.error !== undefined && !cell.trials.some(hasAnswer)) return { ...cell, control };
      const { coord, mode, source, plannedTrials, planIndex } = cell;
      const asked = { text: question, mode, documents: findDocuments(cell) };
      const grade = (trial: Trial): Promise<Trial> =>
        checks.grade(rescoreTrial(trial, cell, question, spec), asked);
      // The project may have gained a secret since.
      const judge = async (trial: Trial): Promise<Trial> =>
        redactJudged(redactor, await grade(trial), grade);
      const trials = await Promise.all(
        cell.trials.map((recorded) =>
          judgeAgain({ project, redactor, recorded, isSameContract, judge }),
        ),
      );
      return questionCell({
        outline: { coord, mode, source, control, plannedTrials, planIndex },
        trials,
      });
    });
    return [
      {
        id: spec.id,
        question,
        contractHash,
        expects: spec.expects,
        rejects: spec.rejects,
        cells: await Promise.all(rescored),
      },
    ];
  };
  const questions = (await Promise.all((receipt.questions ?? []).map(rescoreQuestion))).flat();
  const unasked = config.questions.length - questions.length;
  if (unasked > 0) {
    onEvent?.({
      type: "notice",
      message: `${label} has no answer for ${quantify(unasked, "question")} of today's config.`,
    });
  }

  const renamed = receipt.questions?.flatMap((old) => {
    const spec = today.get(old.id);
    return spec ? { ...old, id: spec.id } : [];
  });
  const before = { ...receipt, questions: renamed };
  const after = assembleReceipt({
    ...receipt,
    comparison: undefined,
    facts: config.facts,
    misstatements: config.misstatements,
    matcher: config.matcher,
    api: api?.summary,
    claimRulesVersion: CLAIM_RULES_VERSION,
    threshold: threshold ?? config.thresholds.questions,
    questions,
  });
  return redactor.value({
    ...after,
    rescored: { from: label, moved: diffVerdicts({ before, after }) },
  });
}
