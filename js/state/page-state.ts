/** `<html data-state>`: whether what the open tab shows was computed from the current inputs. */
import { computed } from "@preact/signals";
import { failure, loaded } from "../engine/status";
import { curve, curveError, data, layers } from "./answers";
import { accuracy, study } from "./long-work";
import { tab } from "./work";

const sources = {
  curve: { busy: curve.busy, error: curveError },
  profile: layers,
  data: {
    busy: computed(() => data.busy.value || curve.busy.value),
    error: computed(() => data.error.value ?? data.value.value?.error),
  },
  accuracy,
  paper: study,
};

export const tabError = computed(() => sources[tab.value].error.value);

export const pageState = computed(() => {
  if (failure.value) return "error";
  if (!loaded.value) return "loading";
  if (sources[tab.value].busy.value) return "training";
  return tabError.value ? "error" : "ready";
});
