/** The rows of the table of values. A long table changes a part at a time, so that no frame is slow. */
import { computed, effect, signal } from "@preact/signals";
import { curveResult } from "./answers";

const ROWS_AT_ONCE = 200;
const FRAME_MS = 20;

export const valueRows = signal<string[][] | undefined>(undefined);
export const filling = computed(() => valueRows.value !== curveResult.value?.values.rows);

effect(() => {
  const rows = curveResult.value?.values.rows;
  let timer = 0;
  const fill = (end: number) => {
    if (!rows || end >= rows.length) {
      valueRows.value = rows;
      return;
    }
    valueRows.value = [...rows.slice(0, end), ...(valueRows.peek()?.slice(end, rows.length) ?? [])];
    timer = setTimeout(fill, FRAME_MS, end + ROWS_AT_ONCE);
  };
  fill(ROWS_AT_ONCE);
  return () => clearTimeout(timer);
});
