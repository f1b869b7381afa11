/** Keeps the address equal to the work, and the work equal to an address that is opened. */
import { batch, computed, effect } from "@preact/signals";
import type { Link } from "../types";
import { replaceWork } from "./undo";
import { link, merge, omit, PROFILE_KEYS, pick, profile, same, tab } from "./work";

/** The profile is in the address on its own tab only, so sharing a curve never gives it away. */
export const fragment = computed(() => {
  const shown = tab.value === "profile" ? { ...link.value, ...profile.value } : link.value;
  const text = new URLSearchParams(shown).toString().replace(/%2C/g, ",").replace(/%2F/g, "/");
  return `#${text || "tab=curve"}`;
});

/** From a file, the folders above it are nobody else's business. */
export const shareable = computed(() => {
  const { protocol, origin, pathname } = location;
  return (protocol === "file:" ? pathname.split("/").at(-1) : origin + pathname) + fragment.value;
});

const OURS = "shearcurve";
let typingIn: string | undefined;
let newStep = false;

/** Each change is a step for Back, except that typing on in one `field` is a single step. */
export function change(changes: Link, field?: string): void {
  const next = merge(link.peek(), changes);
  if (same(next, link.peek())) return;
  newStep = field === undefined || field !== typingIn;
  typingIn = field;
  link.value = next;
}

function open(withProfile: boolean): void {
  const pairs = [...new URLSearchParams(location.hash.slice(1))];
  const opened = merge(
    {},
    Object.fromEntries(pairs.map(([key, value]) => [key.toLowerCase(), value])),
  );
  typingIn = undefined;
  batch(() => {
    link.value = omit(opened, PROFILE_KEYS);
    const layers = pick(opened, PROFILE_KEYS);
    if (withProfile && "layers" in layers && !same(layers, profile.peek())) {
      replaceWork("The link's profile has replaced yours.", { profile: layers });
    }
  });
}

function write(): void {
  const method = newStep ? "pushState" : "replaceState";
  newStep = false;
  try {
    history[method](OURS, "", fragment.value);
  } catch {
    setTimeout(write, 2000); // Safari allows only so many changes in a short time
  }
}

export function followAddress(): void {
  if (location.hash.length > 1) open(true);
  effect(write);
  addEventListener("popstate", (event) => {
    // An earlier step of our own holds the profile as it then was; Back must not undo edits.
    if (location.hash.length > 1) open(event.state !== OURS);
    write();
  });
}
