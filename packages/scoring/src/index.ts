export type * from "./api/types.ts";
export { type DiagnoseTrialOptions, diagnoseTrial } from "./diagnose/diagnose.ts";
export { type ScoreAnswerOptions, scoreAnswer } from "./score-answer.ts";
export { type ScoreTrialOptions, scoreTrial, type TrialScore, type Veto } from "./score-trial.ts";
export {
  type ContextLift,
  type LiftCell,
  type LiftOptions,
  measureLift,
} from "./statistics/lift.ts";
export type { PairedCell } from "./statistics/permutation.ts";
export { type RegressionTest, testRegression } from "./statistics/regression.ts";
export type * from "./types.ts";
