export { type FileOutcome, gradeFiles } from "./grading/grade-files.ts";
export { DEFAULT_TIMEOUT_SECONDS } from "./grading/grader.ts";
export {
  digestStatements,
  loadProjectIfAny,
  openCatalog,
  pickStatements,
} from "./grading/project.ts";
export { formatReport, renderOutcomes } from "./grading/render-outcomes.ts";
export { describeRun, saveAttestations, signRun } from "./grading/save-evidence.ts";
export { planReplay, type ReplayPlan, unfinishedReplay } from "./replay/plan.ts";
