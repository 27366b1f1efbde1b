// Gives a model several jobs at once, and fewer if its service says that this is too many.
import { BusyError } from "@larkspur/client/models/failure";

/**
 * Does each job, with at most `most` under way, and returns the results in the jobs' order. After a
 * failure no new job starts, but those under way finish, so that their results are not lost.
 */
export async function inPool<Job, Result>(
  jobs: Job[],
  most: number,
  work: (job: Job) => Promise<Result>,
): Promise<Result[]> {
  const waiting = [...jobs.entries()];
  const results: Result[] = [];
  const failures: unknown[] = [];
  let workers = Math.min(most, waiting.length);

  const worker = async (): Promise<void> => {
    while (failures.length === 0) {
      const next = waiting.shift();
      if (!next) break;
      const wasAlone = workers === 1;
      try {
        results[next[0]] = await work(next[1]);
      } catch (error) {
        if (wasAlone || !(error instanceof BusyError)) failures.push(error);
        waiting.unshift(next);
        // The service is still busy after the model's own retries, so one worker fewer goes on.
        if (workers > 1) break;
      }
    }
    workers--;
  };
  await Promise.all(Array.from({ length: workers }, worker));
  if (failures.length > 0) throw failures[0];
  return results;
}
