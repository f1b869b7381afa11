/** Saves and opens all of the work as one file. */
import { python } from "../engine/python";
import type { Link, OwnTests } from "../types";
import { bytesOf, save } from "./transfer";
import { replaceWork, wholeLink } from "./undo";
import { link, omit, PROFILE_KEYS, pick, profile, unticked } from "./work";

export async function saveProject(): Promise<void> {
  const request = { link: { ...link.peek(), ...profile.peek() }, unticked: unticked.peek() };
  save("shearcurve-project.json", await python.call<string>("saveProject", request));
}

export async function openProject(file: File): Promise<void> {
  type Opened = { link: Link; unticked: Link; tests: OwnTests | null };
  const opened = await python.call<Opened>("openProject", {}, await bytesOf(file));
  replaceWork(`Opened ${file.name} in place of your work.`, {
    ...opened,
    link: wholeLink(omit(opened.link, PROFILE_KEYS)),
    profile: pick(opened.link, PROFILE_KEYS),
  });
}
