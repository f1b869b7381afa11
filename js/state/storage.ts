/** Keeps the work in the browser. Each copy of the site has a database of its own. */
import { batch, effect, type Signal, signal } from "@preact/signals";
import { createStore, getMany, setMany, type UseStore } from "idb-keyval";
import { steps } from "./undo";
import { link, profile, tests, unticked } from "./work";

const FORMAT_VERSION = 1;
const OPEN_MS = 3000;
const DATABASE = `shearcurve:${location.pathname.replace(/[^/]*$/, "")}`;
const kept = { link, unticked, profile, tests, steps };
type Part = keyof typeof kept;
/** Every browser tab shows the same of these, so that none overwrites what another has stored. */
const SHARED: Part[] = ["profile", "tests", "steps"];

export const storageProblem = signal("");

const UNAVAILABLE =
  "This browser gives ShearCurve no storage, so your work lasts only until you close the page. Save a project file to keep it.";
const FULL =
  "The browser's storage is full, so your latest work will not survive a reload. It is still here: save a project file to keep it.";
const NEWER =
  "Your stored work is from a newer ShearCurve, and is left untouched. Changes made here are not stored.";

const stored: Partial<Record<Part, unknown>> = {};
const failed = new Set<Part>();
let otherTabs: BroadcastChannel | undefined;

function adopt(parts: Part[], [version, ...values]: unknown[]): void {
  if (Number(version) > FORMAT_VERSION) {
    storageProblem.value = NEWER;
    return;
  }
  batch(() => {
    for (const [index, name] of parts.entries()) {
      const part: Signal<unknown> = kept[name];
      if (values[index] !== undefined) part.value = values[index];
      stored[name] = part.peek();
    }
  });
}

async function write(name: Part, value: unknown, store: UseStore): Promise<void> {
  if (value === stored[name] || storageProblem.peek() === NEWER) return;
  stored[name] = value;
  try {
    await setMany(Object.entries({ version: FORMAT_VERSION, [name]: value }), store);
    failed.delete(name);
    if (SHARED.includes(name)) otherTabs?.postMessage(name);
  } catch {
    failed.add(name);
  }
  storageProblem.value = failed.size ? FULL : "";
}

export async function restoreWork(): Promise<void> {
  const parts = Object.keys(kept) as Part[];
  try {
    const store = createStore(DATABASE, "work");
    const read = (names: Part[]) => getMany(["version", ...names], store);
    const late = new Promise<never>((_, reject) => setTimeout(reject, OPEN_MS));
    adopt(parts, await Promise.race([read(parts), late]));
    for (const name of parts) effect(() => void write(name, kept[name].value, store));
    otherTabs = new BroadcastChannel(DATABASE);
    otherTabs.onmessage = async ({ data: name }) => {
      if (SHARED.includes(name) && !failed.has(name)) adopt([name], await read([name]));
    };
  } catch {
    storageProblem.value = UNAVAILABLE;
  }
}
