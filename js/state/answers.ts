/** What Python has computed for the Curve, Profile and Data tabs. */

import { computed, effect, signal } from "@preact/signals";
import built from "built";
import { runJob } from "../engine/pool";
import { python, type Request } from "../engine/python";
import { query } from "../engine/query";
import type { CurveAnswer, CurveResult, DataAnswer, Link, ProfileAnswer } from "../types";
import { DATA_KEYS, link, omit, pick, profile, SOIL_KEYS, tab } from "./work";

export const PAGE_ROWS = 25;
const OTHER_TABS_KEYS = ["tab", "study", "study_runs", "cases", "plot", "scheme"];

export const curveLink = computed(() => omit(link.value, OTHER_TABS_KEYS));
export const profileLink = computed(() => ({
  layers: "",
  ...pick(link.value, [...DATA_KEYS, "seed", "points"]),
  ...profile.value,
}));

/** How many runs of the paper's network the Curve tab has, and needs. */
export const runProgress = signal("");

/** A request for the curve of `link`, with the runs of the paper's network if it uses them. */
export async function withRuns(link: Link, stop?: AbortSignal): Promise<Request> {
  if (link.method !== "paper" && !link.compare) return { link };
  const job = {
    job: "runs",
    link: pick(link, [...SOIL_KEYS, ...DATA_KEYS, ...built.settingKeys, "seed"]),
  };
  const progress = (results: unknown[]) => {
    runProgress.value = `${results.filter(Boolean).length} of ${results.length} runs`;
  };
  try {
    return { link, runs: await runJob(job, { stop, urgent: true, progress }) };
  } finally {
    runProgress.value = "";
  }
}

export const curve = query(
  () =>
    (tab.value === "curve" || (tab.value === "data" && link.value.use === "site")) &&
    curveLink.value,
  async (link, stop) => python.call<CurveAnswer>("curve", await withRuns(link, stop)),
);

export const curveError = computed(() => curve.error.value ?? curve.value.value?.error);

/** The last curve that could be drawn. */
export const curveResult = signal<CurveResult | undefined>(undefined);
effect(() => {
  curveResult.value = curve.value.value?.result ?? curveResult.peek();
});

export const firstLayer = signal(0);
export const layers = query(
  () =>
    tab.value === "profile" && {
      link: profileLink.value,
      first: firstLayer.value,
      count: PAGE_ROWS,
    },
  (request) => python.call<ProfileAnswer>("profile", request),
);

export const browsing = signal({
  sort: 0,
  descending: false,
  first: 0,
  picked: null as string[] | null,
});
export const data = query(
  () =>
    tab.value === "data" && {
      link: pick(link.value, DATA_KEYS),
      count: PAGE_ROWS,
      ...browsing.value,
    },
  (request) => python.call<DataAnswer>("browse", request),
);
