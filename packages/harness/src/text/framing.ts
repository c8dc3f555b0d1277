import { wordSet } from "./words.ts";

/**
 * Words with which an answer speaks of its sources, or joins and weighs what they say. No source is
 * expected to hold them, and none is a fact that could be looked up.
 */
export const FRAMING_WORDS: ReadonlySet<string> = wordSet(`
  document documents documentation docs source sources context passage passages article text excerpt
  provided retrieved given short brief briefly concise summary answer overview information details
  key main core basic points pieces topic topics
  says say said states stated stating mentions mentioned noted notes noting explains describes
  described discusses discussed provides highlights highlighted highlighting covers covering
  concludes outlines presents refers indicates indicating suggests suggesting emphasizes focuses
  due causing caused making resulting leading involving related regarding respective respectively
  amid despite ultimately eventually initially subsequently recent recently ongoing
  significant significantly notable notably various multiple different separate distinct unrelated
  specific specifically particular particularly individuals entities named called titled known
  two three seem seems appears considered
`);
