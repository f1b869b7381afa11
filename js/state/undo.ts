/** Whatever replaces or removes the user's work goes through here, and can be undone. */
import { batch, signal } from "@preact/signals";
import type { Link, OwnTests } from "../types";
import { blank, EXAMPLE_PROFILE, link, merge, profile, same, tests, unticked } from "./work";

const MOST_STEPS = 5;

export interface Change {
  /** Only the keys that change, with an empty value for one that goes. */
  link?: Link;
  unticked?: Link;
  profile?: Link;
  tests?: OwnTests | null;
}

export interface Step {
  message: string;
  back: Change;
  /** Whether this step is itself an undoing. */
  undone?: boolean;
  /** Whether the profile has been edited since. */
  edited?: boolean;
}

export const steps = signal<Step[]>([]);

/** Applies a change, and returns the one that takes it back. */
function apply(change: Change): Change {
  const back: Change = {};
  batch(() => {
    if (change.link) {
      const keys = Object.keys(change.link);
      back.link = Object.fromEntries(keys.map((key) => [key, link.peek()[key] ?? ""]));
      link.value = merge(link.peek(), change.link);
    }
    if (change.unticked) [back.unticked, unticked.value] = [unticked.peek(), change.unticked];
    if (change.profile) [back.profile, profile.value] = [profile.peek(), change.profile];
    if (change.tests !== undefined) [back.tests, tests.value] = [tests.peek(), change.tests];
  });
  return back;
}

/** `quietly` offers no undoing where all that goes is the untouched example. */
export function replaceWork(message: string, change: Change, quietly = true): void {
  const back = apply(change);
  const worthKeeping =
    back.tests ||
    back.unticked ||
    (back.profile && !(quietly && same(back.profile, EXAMPLE_PROFILE)));
  if (worthKeeping) steps.value = [...steps.peek(), { message, back }].slice(-MOST_STEPS);
}

/** Undoing can itself be undone, so edits made since the change are not lost either. */
export function undo(): void {
  const last = steps.peek().at(-1);
  if (!last) return;
  steps.value = [
    ...steps.peek().slice(0, -1),
    { ...last, back: apply(last.back), undone: !last.undone, edited: false },
  ];
}

export function noteEdit(): void {
  const unmarked = (step: Step) => step.back.profile && !step.edited;
  if (!steps.peek().some(unmarked)) return;
  steps.value = steps.peek().map((step) => (unmarked(step) ? { ...step, edited: true } : step));
}

export function dismissStep(): void {
  steps.value = steps.peek().slice(0, -1);
}

export const wholeLink = (next: Link): Link => ({ ...blank(Object.keys(link.peek())), ...next });
