/** Editing the soil of the Curve tab. */

import { batch } from "@preact/signals";
import built from "built";
import type { Link } from "../types";
import { change } from "./address";
import { blank, link, merge, SOIL_KEYS, unticked } from "./work";

const STRENGTH_KEYS = built.strength.map(({ name }) => name);

/** p′ and p′/pa are one input: giving either replaces the other. */
const linked = (name: string) => (name === "p" || name === "ppa" ? ["p", "ppa"] : [name]);

export const isTicked = (name: string) => linked(name).some((key) => key in link.value);

export function type(name: string, text: string): void {
  batch(() => {
    unticked.value = merge(unticked.peek(), blank(linked(name)));
    change({ ...blank(linked(name)), [name]: text }, name);
  });
}

/** Ticking an empty field fills in `typical`, for the user to type over. */
export function tick(name: string, on: boolean, typical: string): void {
  const keys = linked(name);
  const from = (on ? unticked : link).peek();
  const values = Object.fromEntries(keys.map((key) => [key, from[key] ?? ""]));
  batch(() => {
    unticked.value = merge(unticked.peek(), on ? blank(keys) : values);
    change(on ? (keys.some((key) => from[key]) ? values : { [name]: typical }) : blank(keys));
  });
}

export function showSoil(soil: Link, spare: Link = {}): void {
  batch(() => {
    unticked.value = spare;
    change({ ...blank([...SOIL_KEYS, ...STRENGTH_KEYS, "tab"]), ...soil });
  });
}

/** The opening example with the default settings. The data in use stay as they are. */
export function reset(): void {
  const settings = [
    ...built.settingKeys,
    "method",
    "compare",
    "seed",
    "points",
    "view",
    "equations",
  ];
  showSoil({ ...blank(settings), ...built.examples[0].link });
}
