interface ScheduleOptions<Job> {
  jobs: Job[];
  concurrency: number;
  /** Asked before each start. Jobs in flight always finish. */
  mayStart: () => boolean;
  run: (job: Job) => Promise<void>;
}

/** Of the jobs that share a prompt, one goes ahead, so that the others read its cache. */
export async function schedule<Job extends { cacheKey?: string }>(
  options: ScheduleOptions<Job>,
): Promise<void> {
  const { jobs, concurrency, mayStart, run } = options;
  const cached = jobs.filter(({ cacheKey }) => cacheKey !== undefined).reverse();
  const firstOfEach = new Map(cached.map((job) => [job.cacheKey, job])).values();
  const queue = new Set([...firstOfEach, ...jobs]).values();
  const warming = new Map<string | undefined, Promise<void>>();

  async function work(): Promise<void> {
    for (const job of queue) {
      if (warming.has(job.cacheKey)) await warming.get(job.cacheKey);
      if (!mayStart()) return;
      const running = run(job);
      if (job.cacheKey !== undefined && !warming.has(job.cacheKey))
        warming.set(job.cacheKey, running);
      await running;
    }
  }
  await Promise.all(Array.from({ length: concurrency }, work));
}
