/** The table of layers as rows of text, and the ways to change it. */

import { computed, signal } from "@preact/signals";
import built from "built";
import { python, refusalOf } from "../../engine/python";
import { firstLayer, PAGE_ROWS } from "../../state/answers";
import { bytesOf } from "../../state/transfer";
import { noteEdit, replaceWork } from "../../state/undo";
import { EXAMPLE_PROFILE, joinRows, merge, profile, same } from "../../state/work";
import type { LayerRows, Link } from "../../types";

const lines = computed(() => (profile.value.layers ?? "").split("\n"));
export const rowCount = computed(() => lines.value.length);

/** What the reader said of the last file or paste. */
export const reading = signal<{ notes: string[]; problem?: string }>({ notes: [] });

export function cellsOf(row: number): string[] {
  const cells = lines.value[row]?.split("\t") ?? [];
  return built.grid.map((_, column) => cells[column] ?? "");
}

export function setProfile(changes: Link): void {
  profile.value = merge(profile.peek(), changes);
  noteEdit();
}

function spliced(row: number, count: number, ...added: string[]): string {
  const all = [...lines.peek()];
  all.splice(row, count, ...added);
  return all.join("\n");
}

export function setCell(row: number, column: number, text: string): void {
  const cells = cellsOf(row);
  cells[column] = text.replace(/[\t\r\n]/g, " ");
  setProfile({ layers: spliced(row, 1, cells.join("\t").replace(/\t+$/, "")) });
}

export function addRow(after: number): void {
  setProfile({ layers: spliced(after + 1, 0, "") });
  firstLayer.value = Math.floor((after + 1) / PAGE_ROWS) * PAGE_ROWS;
}

export function removeRow(row: number): void {
  const changed = merge(profile.peek(), { layers: spliced(row, 1) });
  if (lines.peek()[row]?.trim())
    replaceWork(`Row ${row + 1} was removed.`, { profile: changed }, false);
  else profile.value = changed;
  if (firstLayer.peek() >= rowCount.peek())
    firstLayer.value = Math.max(firstLayer.peek() - PAGE_ROWS, 0);
}

export function replaceProfile(message: string, next: Link): void {
  replaceWork(message, { profile: next });
  firstLayer.value = 0;
  reading.value = { notes: [] };
}

/** The untouched example's values, its water table among them, must not mix with the user's. */
const ownProfile = () => (same(profile.peek(), EXAMPLE_PROFILE) ? {} : profile.peek());

async function take(what: string, read: () => Promise<LayerRows>, afresh = false): Promise<void> {
  try {
    const { rows, notes, replaced } = await read();
    const next = merge(replaced || afresh ? ownProfile() : profile.peek(), {
      layers: joinRows(rows),
    });
    if (replaced) replaceProfile(`${what} replaced the layers.`, next);
    else replaceWork("Cells were pasted into the layers.", { profile: next });
    reading.value = { notes };
  } catch (error) {
    reading.value = {
      notes: [],
      problem: `${what} was not read, and the table is unchanged. ${refusalOf(error).message}`,
    };
  }
}

export function openLayers(file: File): void {
  take(file.name, async () => python.call("readLayers", {}, await bytesOf(file)));
}

export function pasteLayers(text: string, row: number, column: number): void {
  const afresh = row === 0 && column === 0;
  const link = afresh ? ownProfile() : profile.peek();
  take("The pasted text", () => python.call("pasteLayers", { link, text, row, column }), afresh);
}
