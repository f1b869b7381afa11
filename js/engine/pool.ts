/** Spreads a job's tasks over a few workers, and keeps the results for jobs that share them. */
import type { Link } from "../types";
import { Python, python } from "./python";

const WORKERS = Math.min(4, Math.max(2, (navigator.hardwareConcurrency || 2) - 1));
const IDLE_MS = 60_000;
const MOST_KEPT = 5000;

export type Results = (object | null)[];

export interface Job {
  job: string;
  link: Link;
}

interface Options {
  stop?: AbortSignal;
  /** Goes ahead of the tasks that are waiting. */
  urgent?: boolean;
  /** Called at the start and after each task, with null for the results still to come. */
  progress?: (results: Results) => void;
}

const idle = Array.from({ length: WORKERS }, () => new Python());
const queue: ((worker: Python) => Promise<void>)[] = [];
const underWay = new Map<string, Promise<object>>();
const finished = new Map<string, object>();
let sleep = 0;

function drain(): void {
  clearTimeout(sleep);
  while (queue.length && idle.length) {
    const worker = idle.pop() as Python;
    queue
      .shift()?.(worker)
      .finally(() => {
        idle.push(worker);
        drain();
      });
  }
  // Each worker holds a Python of its own, which a tablet would rather have back.
  if (idle.length === WORKERS)
    sleep = setTimeout(() => idle.map((worker) => worker.stop()), IDLE_MS);
}

function perform(worker: Python, key: string, job: Job, index: number): Promise<object> {
  const result = underWay.get(key) ?? worker.call<object>("task", { ...job, index });
  underWay.set(key, result);
  result
    .then(
      (value) => finished.set(key, value),
      () => {},
    )
    .finally(() => underWay.delete(key));
  return result;
}

/** Rejects with the reason of `stop` when that is aborted; tasks under way still end, and are kept. */
export async function runJob(job: Job, { stop, urgent, progress }: Options): Promise<Results> {
  const plan = await python.call<{ data: string; keys: string[] }>("plan", { ...job });
  stop?.throwIfAborted();
  const keys = plan.keys.map((key) => `${plan.data} ${key}`);
  const results: Results = keys.map((key) => finished.get(key) ?? null);
  if (finished.size > MOST_KEPT) finished.clear();
  progress?.(results);
  return new Promise((resolve, reject) => {
    let failed = false;
    const settle = () => results.includes(null) || resolve(results);
    stop?.addEventListener("abort", () => reject(stop.reason));
    const tasks = keys.flatMap((key, index) =>
      results[index]
        ? []
        : async (worker: Python) => {
            if (failed || stop?.aborted) return;
            try {
              results[index] = finished.get(key) ?? (await perform(worker, key, job, index));
              if (!stop?.aborted) progress?.(results);
              settle();
            } catch (error) {
              failed = true;
              reject(error);
            }
          },
    );
    queue.splice(urgent ? 0 : queue.length, 0, ...tasks);
    settle();
    drain();
  });
}
