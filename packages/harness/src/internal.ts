export { type FileOutcome, gradeFiles } from "./grading/grade-files.ts";
export { DEFAULT_TIMEOUT_SECONDS } from "./grading/grader.ts";
export {
  catalogOf,
  projectIfAny,
  statementsDigest,
  statementsOf,
} from "./grading/local-project.ts";
export { renderOutcomes, reportText } from "./grading/render-outcomes.ts";
export { runClaims, saveAttestations, signRun } from "./grading/save-evidence.ts";
export { planReplay, type ReplayPlan, unfinishedReplay } from "./replay/plan.ts";
