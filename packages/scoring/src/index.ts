export { type ScoreAnswerOptions, scoreAnswer } from "./score-answer.ts";
export type * from "./types.ts";
