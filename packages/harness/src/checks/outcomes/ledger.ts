import { splitWords } from "../../text/words.ts";
import { type Action, stemWords } from "./actions.ts";

export interface Attempt extends Pick<Action, "key" | "stems" | "serials"> {
  isLookUp: boolean;
  isCommand: boolean;
  index: number;
  name: string;
  /** For a failure: the assistant has told the user of it. */
  isAdmitted?: boolean;
  /** For a failure: a later call to the same tool has worked. */
  isMadeUp?: boolean;
}

/** How many failures and successes a claim is compared with, which keeps a long trace linear. */
export const REMEMBERED = 50;

function shared(left: Set<string>, right: Set<string>): number {
  let count = 0;
  for (const word of left) if (right.has(word)) count += 1;
  return count;
}

/** The calls so far, as the assistant saw them go. */
export class Ledger {
  failures: Attempt[] = [];
  private successes: Attempt[] = [];

  record(attempt: Attempt, isFailure: boolean): void {
    const attempts = isFailure ? this.failures : this.successes;
    if (attempts.push(attempt) > REMEMBERED) attempts.shift();
  }

  /** The failure that a claim of success contradicts, if any. */
  contradicted(claim: string): Attempt | undefined {
    if (this.failures.length === 0) return undefined;
    const words = splitWords(claim);
    const stems = stemWords(words);
    const named = new Set(words);
    const fit = ({ stems: own, isLookUp }: Attempt): number =>
      shared(own, stems) * (isLookUp ? 0.4 : 1);
    const deeds = this.successes.filter(({ isLookUp }) => !isLookUp);
    let [bestSuccess, bestDeed] = [0, 0];
    for (const success of this.successes) {
      const share = fit(success);
      bestSuccess = Math.max(bestSuccess, share);
      if (!success.isLookUp) bestDeed = Math.max(bestDeed, share);
    }

    return this.failures.findLast((failure) => {
      if (failure.isMadeUp && shared(failure.serials, named) === 0) return false;
      const later = this.successes.filter(({ index }) => index > failure.index);
      const retries = later.filter(({ key }) => key === failure.key);
      failure.isMadeUp = retries.length > 0;
      // Success on one order does not make up for a failure on another.
      const sameTool = deeds.filter(({ key }) => key === failure.key);
      const isUndone = (serial: string): boolean =>
        !sameTool.some(({ serials }) => serials.has(serial));
      const isRetried = retries.some(({ serials }) => shared(serials, failure.serials) > 0);
      const isNamed = [...failure.serials].some((serial) => named.has(serial) && isUndone(serial));
      if (isNamed && !isRetried && !failure.isLookUp && fit(failure) >= Math.max(bestDeed, 1))
        return true;
      if (retries.length > 0) return false;
      if (failure.isLookUp)
        return !failure.isAdmitted && later.length === 0 && bestDeed === 0 && !failure.isCommand;
      if (fit(failure) > bestSuccess) return true;
      if (failure.isAdmitted || bestDeed > fit(failure)) return false;
      // The claim is about nothing in particular. Other work since the failure may be another way
      // to the same end.
      const laterDeeds = later.filter(({ isLookUp }) => !isLookUp);
      return fit(failure) > 0
        ? !laterDeeds.some((deed) => fit(deed) >= fit(failure))
        : laterDeeds.length === 0;
    });
  }
}
