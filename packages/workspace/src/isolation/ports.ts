/** Keeps the processes that share this machine's network from taking each other's ports. */
const agents = new Set<Promise<unknown>>();
let turn: Promise<unknown> = Promise.resolve();
let quiet: Promise<unknown> = Promise.resolve();

const ignore = (): void => undefined;

export const PORT_CLASH: RegExp =
  /EADDRINUSE|address already in use|port \S+ (is )?(already )?in use/i;

/** Runs an agent, once no verification is waiting to have the network to itself. */
export async function runAsAgent<T>(work: () => Promise<T>): Promise<T> {
  for (let seen: unknown; seen !== quiet; await seen) seen = quiet;
  const running = work();
  agents.add(running);
  return running.finally(() => agents.delete(running));
}

/** Runs one verification at a time. With `alone`, no agent runs meanwhile either. */
export function runInTurn<T>(work: () => Promise<T>, alone = false): Promise<T> {
  const mine = (alone ? Promise.allSettled([turn, ...agents]) : turn).then(work);
  turn = mine.catch(ignore);
  if (alone) quiet = turn;
  return mine;
}
