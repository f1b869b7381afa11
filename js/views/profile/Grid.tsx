import built from "built";
import { firstLayer, layers, PAGE_ROWS } from "../../state/answers";
import { showSoil } from "../../state/soil";
import type { LayerFacts } from "../../types";
import { NUMERIC } from "../parts/controls";
import { Scroller } from "../parts/tables";
import { addRow, cellsOf, pasteLayers, removeRow, rowCount, setCell } from "./editing";

const RESULTS = [
  ["σ′v", "kPa"],
  ["γr", "%"],
  ["γ0.7", "%"],
  ["Implied φ′", "deg"],
];

export const openLayer = (layer: LayerFacts) => showSoil({ ...layer.link, method: "" });

function Row({ row }: { row: number }) {
  const error = layers.error.value;
  const layer = error ? undefined : layers.value.value?.layers[row];
  const paste = (event: ClipboardEvent, column: number) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\t\n]/.test(text.trimEnd())) return;
    event.preventDefault();
    pasteLayers(text, row, column);
  };
  const step = (event: KeyboardEvent, column: number) => {
    const move = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[event.key];
    if (move) document.getElementById(`cell-${row + move}-${column}`)?.focus();
  };
  return (
    <tr>
      <th scope="row">{row + 1}</th>
      {cellsOf(row).map((text, column) => {
        const { name = "", label } = built.grid[column] ?? {};
        return (
          <td key={name} class={layer?.beyond.includes(name) ? `${name} beyond` : name}>
            <input
              {...NUMERIC}
              id={`cell-${row}-${column}`}
              inputMode={column ? "decimal" : "text"}
              aria-label={`${label}, row ${row + 1}`}
              aria-invalid={error?.row === row + 1 && error.field === name}
              value={text}
              placeholder={layer?.derived[name]}
              onInput={(event) => setCell(row, column, event.currentTarget.value)}
              onPaste={(event) => paste(event, column)}
              onKeyDown={(event) => step(event, column)}
            />
          </td>
        );
      })}
      {RESULTS.map(([name], place) => (
        <td key={name} class="result">
          {layer?.results[place]}
        </td>
      ))}
      <td class="actions">
        <button
          type="button"
          disabled={!layer}
          aria-label={`Open row ${row + 1} on the Curve tab`}
          onClick={() => layer && openLayer(layer)}
        >
          Open
        </button>
        <button
          type="button"
          aria-label={`Add a row below row ${row + 1}`}
          onClick={() => addRow(row)}
        >
          +
        </button>
        <button type="button" aria-label={`Remove row ${row + 1}`} onClick={() => removeRow(row)}>
          ×
        </button>
      </td>
    </tr>
  );
}

export function Grid() {
  const first = firstLayer.value;
  const rows = Array.from(
    { length: Math.min(PAGE_ROWS, rowCount.value - first) },
    (_, index) => first + index,
  );
  const heading = (name?: string, unit?: string, label?: string) => (
    <th key={name} scope="col" title={label}>
      {name}
      <small>{unit || "\u00a0"}</small>
    </th>
  );
  return (
    <Scroller label="Table of layers">
      <table class="grid" id="layers">
        <thead>
          <tr>
            <th scope="col">
              <span class="unseen">Row</span>
            </th>
            {built.grid.map(({ symbol, unit, label }) => heading(symbol, unit, label))}
            {RESULTS.map(([name, unit]) => heading(name, unit))}
            <th scope="col">
              <span class="unseen">Actions</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <Row key={row} row={row} />
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
