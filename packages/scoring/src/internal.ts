export { checkExample, type ExampleCheck } from "./check-example.ts";
export { CLAIM_RULES_VERSION } from "./claim/read-claims.ts";
export { type ContractWarning, checkContract } from "./diagnose/check-contract.ts";
export { diagnoseRequirements, diagnoseTrial } from "./diagnose/diagnose.ts";
export { type DiagnosedCell, type Fix, rankFixes } from "./diagnose/rank-fixes.ts";
export {
  findAssertions,
  indexSource,
  type Place,
  type SourceIndex,
} from "./diagnose/source-index.ts";
export { regexProblem } from "./match/regex.ts";
export { CONTEXT_MODES, grantsTool, isContextMode, type ModeTraits, modeTraits } from "./modes.ts";
export { scoreBuildCell, scoreQuestionCell, scoreRun, trialValue } from "./score-cells.ts";
export { scoreTrial, type TrialScore, type Veto } from "./score-trial.ts";
export {
  type ContextLift,
  type LiftCell,
  type LiftInterval,
  liftInterval,
  liftOverMemory,
} from "./statistics/lift.ts";
export { passHatK } from "./statistics/pass-hat-k.ts";
export type { PairedCell } from "./statistics/permutation.ts";
export { type RegressionTest, testRegression } from "./statistics/regression.ts";
