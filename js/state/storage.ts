/** Keeps the work in the browser. Each copy of the site has a database of its own. */
import { batch, effect, type Signal, signal, untracked } from "@preact/signals";
import { createStore, getMany, setMany } from "idb-keyval";
import { steps } from "./undo";
import { link, profile, tests, unticked } from "./work";

const FORMAT_VERSION = 1;
const OPEN_MS = 3000;
const kept: Record<string, Signal<unknown>> = { link, unticked, profile, tests, steps };

export const storageProblem = signal("");

const unavailable =
  "This browser gives ShearCurve no storage, so your work lasts only until you close the page. Save a project file to keep it.";

export async function restoreWork(): Promise<void> {
  const folder = location.pathname.replace(/[^/]*$/, "");
  try {
    const store = createStore(`shearcurve:${folder}`, "work");
    const late = new Promise<never>((_, reject) => setTimeout(reject, OPEN_MS));
    const [version, ...values] = await Promise.race([
      getMany(["version", ...Object.keys(kept)], store),
      late,
    ]);
    if (version > FORMAT_VERSION) {
      storageProblem.value =
        "Your stored work is from a newer ShearCurve, and is left untouched. Changes made here are not stored.";
      return;
    }
    batch(() => {
      for (const [index, part] of Object.values(kept).entries())
        part.value = values[index] ?? part.peek();
    });
    const failed = new Set<string>();
    for (const [name, part] of Object.entries(kept)) {
      let stored = part.peek();
      effect(() => {
        if (part.value === stored) return;
        stored = part.value;
        untracked(async () => {
          try {
            await setMany(
              [
                ["version", FORMAT_VERSION],
                [name, stored],
              ],
              store,
            );
            failed.delete(name);
          } catch {
            failed.add(name);
          }
          storageProblem.value = failed.size
            ? "The browser's storage is full, so your latest work will not survive a reload. It is still here: save a project file to keep it."
            : "";
        });
      });
    }
  } catch {
    storageProblem.value = unavailable;
  }
}
