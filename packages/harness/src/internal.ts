export { DEFAULT_TIMEOUT_SECONDS } from "./grading/grader.ts";
export { PackedResults } from "./grading/packed.ts";
export {
  digestStatements,
  loadProjectIfAny,
  openCatalog,
  pickStatements,
} from "./grading/project.ts";
export { describeRun, RunSigner, saveAttestation } from "./grading/sign.ts";
export { formatReport, MAX_LISTED_TRACES, renderInParts } from "./render/reports.ts";
export { planReplay, type ReplayPlan, unfinishedReplay } from "./replay/plan.ts";
