/** The user's work. Every value is text as typed: only Python decides what it means. */

import { computed, signal } from "@preact/signals";
import built from "built";
import type { Link, OwnTests } from "../types";

export const TABS = {
  curve: "Curve",
  profile: "Profile",
  data: "Data",
  accuracy: "Accuracy",
  paper: "Paper",
};
export type Tab = keyof typeof TABS;

export const SOIL_KEYS = built.parameters.map(({ name }) => name);
export const DATA_KEYS = ["own", "use", ...built.filterKeys];
export const PROFILE_KEYS = ["layers", "water_table", "k0"];

export const joinRows = (rows: string[][]) =>
  rows.map((row) => row.join("\t").trimEnd()).join("\n");
export const EXAMPLE_PROFILE: Link = { layers: joinRows(built.layers), water_table: "2" };

/** The soil, the settings, the filter and the tab. */
export const link = signal<Link>(built.examples[0].link);
/** Values that were typed and then unticked. */
export const unticked = signal<Link>({});
export const profile = signal<Link>(EXAMPLE_PROFILE);
export const tests = signal<OwnTests | null>(null);

export const tab = computed(() => {
  const name = link.value.tab ?? "";
  return Object.hasOwn(TABS, name) ? (name as Tab) : "curve";
});

export function pick(from: Link, keys: string[]): Link {
  return Object.fromEntries(Object.entries(from).filter(([key]) => keys.includes(key)));
}

export function omit(from: Link, keys: string[]): Link {
  return Object.fromEntries(Object.entries(from).filter(([key]) => !keys.includes(key)));
}

/** An empty value removes its key. */
export function merge(into: Link, changes: Link): Link {
  return Object.fromEntries(
    Object.entries({ ...into, ...changes }).filter(([, value]) => value !== ""),
  );
}

export const blank = (keys: string[]): Link => Object.fromEntries(keys.map((key) => [key, ""]));

export function same(a: Link, b: Link): boolean {
  return Object.keys({ ...a, ...b }).every((key) => a[key] === b[key]);
}
