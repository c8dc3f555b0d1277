export interface Job {
  /** One agent in one context. Its trials cost about the same. */
  lane: string;
  /** Jobs that share this share a cached prompt: the first runs alone, so that the others can read its cache. */
  cacheKey: string | undefined;
}

interface ScheduleOptions<Item extends Job> {
  jobs: Item[];
  concurrency: number;
  /** Asked before each start. Jobs in flight always finish. */
  mayStart: () => boolean;
  /** Must not reject. */
  run: (job: Item) => Promise<void>;
}

/** Runs jobs in the order given, passing over a lane while its cache is being filled. */
export function schedule<Item extends Job>({
  jobs,
  concurrency,
  mayStart,
  run,
}: ScheduleOptions<Item>): Promise<void> {
  // Each lane is kept last job first, so that taking the next one is a pop.
  const lanes = new Map<string, { job: Item; order: number }[]>();
  for (const [order, job] of [...jobs.entries()].reverse()) {
    const lane = lanes.get(job.lane) ?? [];
    lanes.set(job.lane, lane);
    lane.push({ job, order });
  }
  const caches = new Map<string | undefined, "warming" | "warm">([[undefined, "warm"]]);
  let inFlight = 0;

  function takeNext(): Item | undefined {
    let next: { job: Item; order: number } | undefined;
    for (const lane of lanes.values()) {
      const head = lane.at(-1);
      if (head === undefined || (next && next.order < head.order)) continue;
      if (caches.get(head.job.cacheKey) !== "warming") next = head;
    }
    return next && lanes.get(next.job.lane)?.pop()?.job;
  }

  return new Promise((resolve, reject) => {
    function fill(): void {
      while (inFlight < concurrency && mayStart()) {
        const job = takeNext();
        if (job === undefined) break;
        if (!caches.has(job.cacheKey)) caches.set(job.cacheKey, "warming");
        inFlight++;
        run(job)
          .then(() => {
            inFlight--;
            caches.set(job.cacheKey, "warm");
            fill();
          })
          .catch(reject);
      }
      if (inFlight === 0) resolve();
    }
    fill();
  });
}
