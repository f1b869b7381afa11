/** The Accuracy and Paper tabs: jobs that report as their results arrive, and can be stopped. */

import { computed, effect, signal } from "@preact/signals";
import built from "built";
import { type Job, type Results, runJob } from "../engine/pool";
import { python } from "../engine/python";
import { query } from "../engine/query";
import type { Report } from "../types";
import { DATA_KEYS, link, pick, SOIL_KEYS, type Tab, tab } from "./work";

/** Reports may take at most this share of the time, which the tasks need. */
const REPORTING_SHARE = 0.15;

export type LongWork = ReturnType<typeof longWork>;

function longWork(home: Tab, request: () => Job) {
  const progress = signal<{ job: Job; results: Results; secondsLeft?: number } | undefined>(
    undefined,
  );
  const stopped = signal(false);
  const resumed = signal(0);
  const due = signal(progress.peek());
  let halt = new AbortController();
  let nextReport = 0;

  const work = query(
    () => tab.value === home && { ...request(), resumed: resumed.value },
    async ({ job: name, link }, outdated) => {
      const job = { job: name, link };
      const stop = new AbortController();
      outdated.addEventListener("abort", () => stop.abort());
      halt = stop;
      stopped.value = false;
      nextReport = 0;
      let start: { time: number; done: number } | undefined;
      const update = (results: Results) => {
        const [time, done] = [performance.now(), results.filter(Boolean).length];
        start ??= { time, done };
        const pace = (time - start.time) / (done - start.done) / 1000;
        const secondsLeft = done - start.done > 1 ? pace * (results.length - done) : undefined;
        progress.value = { job, results: [...results], secondsLeft };
        if (time > nextReport) due.value = progress.peek();
      };
      try {
        await runJob(job, { stop: stop.signal, progress: update });
      } catch (error) {
        if (!stopped.peek()) throw error;
      }
      due.value = progress.peek();
    },
  );

  // Only while its tab is shown, since a report would hold up the Curve tab's worker.
  const asked = computed(
    () => due.value && { job: due.value.job, done: due.value.results.filter(Boolean).length },
  );
  const report = query(
    () => tab.value === home && asked.value,
    async ({ job }) => {
      const began = performance.now();
      nextReport = Number.POSITIVE_INFINITY;
      try {
        return await python.call<Report>("report", { ...job, results: due.peek()?.results });
      } finally {
        nextReport = began + Math.max(700, (performance.now() - began) / REPORTING_SHARE);
      }
    },
  );
  effect(() => {
    if (tab.value === home) due.value = progress.peek();
  });

  return {
    report: report.value,
    error: computed(() => work.error.value ?? report.error.value),
    busy: computed(() => work.busy.value || report.busy.value),
    progress,
    stopped,
    stop() {
      stopped.value = true;
      halt.abort();
    },
    resume: () => resumed.value++,
    csv: () =>
      python.call<string>("reportCsv", {
        ...progress.peek()?.job,
        results: progress.peek()?.results,
      }),
  };
}

export const studyName = computed(() => link.value.study ?? "table1");

export const accuracy = longWork("accuracy", () => ({
  job: "accuracy",
  link: pick(link.value, [
    ...SOIL_KEYS,
    ...DATA_KEYS,
    ...built.settingKeys,
    "seed",
    "plot",
    "scheme",
  ]),
}));

export const study = longWork("paper", () => ({
  job: studyName.value,
  link: pick(link.value, [
    ...DATA_KEYS,
    "seed",
    "study_runs",
    "cases",
    ...(studyName.value === "fig9" ? SOIL_KEYS : []),
  ]),
}));
