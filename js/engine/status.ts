/** Whether Python has loaded, and if not, how far it has come or why it failed. */
import { computed, signal } from "@preact/signals";
import { forgetAssets, receivedBytes, startUpBytes } from "./assets";
import { python } from "./python";

export const loaded = signal(false);
export const failure = signal("");

const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);

export const stage = computed(() =>
  receivedBytes.value < startUpBytes
    ? `Fetching Python: ${megabytes(receivedBytes.value)} of ${megabytes(startUpBytes)} MB`
    : "Starting Python and NumPy",
);

export async function startPython(): Promise<void> {
  failure.value = "";
  try {
    await python.start();
    loaded.value = true;
  } catch (error) {
    forgetAssets();
    failure.value =
      String((error as Error)?.message ?? error)
        .trim()
        .split("\n")
        .at(-1) || "no reason given";
  }
}
