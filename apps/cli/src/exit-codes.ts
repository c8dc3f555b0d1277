export const Exit = { done: 0, gateFailed: 1, badInput: 2, notMeasured: 3 } as const;

export const EXIT_BY_OUTCOME = {
  none: Exit.done,
  passed: Exit.done,
  failed: Exit.gateFailed,
  "not-measured": Exit.notMeasured,
};

const MOST_IMPORTANT_FIRST: number[] = [Exit.badInput, Exit.notMeasured, Exit.gateFailed];

/** The code to exit with when several apply. */
export function worstExit(codes: number[]): number {
  return MOST_IMPORTANT_FIRST.find((code) => codes.includes(code)) ?? Exit.done;
}
