import { colourOf, theme } from "../../charts/theme";
import { firstLayer, layers } from "../../state/answers";
import { staleness } from "../../state/page-state";
import { EXAMPLE_PROFILE, profile } from "../../state/work";
import type { LayerFacts } from "../../types";
import { Action, dropping, Field, Notes, OpenFile, Problem } from "../parts/controls";
import { copyForExcel, Export } from "../parts/Export";
import { Plots } from "../parts/Plot";
import { Pager } from "../parts/tables";
import { addRow, openLayers, reading, replaceProfile, rowCount, setProfile } from "./editing";
import { Grid, openLayer } from "./Grid";

function SoilColumn({ shown }: { shown: LayerFacts[] }) {
  return (
    <section class="soil-column" aria-label="Soil column">
      <h3>Soil column</h3>
      {shown.map((layer) => (
        <button
          key={layer.colour}
          type="button"
          title="Open on the Curve tab"
          style={{ flexGrow: layer.thickness || 1, "--layer": colourOf(layer.colour, theme.value) }}
          onClick={() => openLayer(layer)}
        >
          {layer.name}
          <small>{layer.depths}</small>
        </button>
      ))}
    </section>
  );
}

function Layers() {
  const error = layers.error.value;
  const ground = (name: string) => ({
    name,
    error,
    value: profile.value[name] ?? "",
    set: (text: string) => setProfile({ [name]: text }),
  });
  return (
    <section class="card" aria-labelledby="layers-title" {...dropping(openLayers)}>
      <div class="bar">
        <h2 id="layers-title">Layers</h2>
        <div class="buttons">
          <Field {...ground("water_table")} label="Water table at" unit="m" placeholder="dry" />
          <Field {...ground("k0")} label="K0" />
          <OpenFile accept=".csv,.tsv,.txt,.xlsx" open={openLayers}>
            Open CSV or xlsx
          </OpenFile>
          <button
            type="button"
            onClick={() => replaceProfile("The example replaced the layers.", EXAMPLE_PROFILE)}
          >
            Example
          </button>
          <button type="button" onClick={() => replaceProfile("The layers were cleared.", {})}>
            Clear
          </button>
        </div>
      </div>
      <Problem refusal={reading.value.problem} />
      <Grid />
      <Problem refusal={!["water_table", "k0"].includes(error?.field ?? "") && error} />
      <div class="bar foot">
        <button type="button" onClick={() => addRow(rowCount.value - 1)}>
          Add a layer
        </button>
        <span class="quiet">
          Any cell may stay empty. Paste from Excel into a cell, with or without the header.{" "}
          <i>Slanted</i> values are derived.
        </span>
        <Pager
          first={firstLayer.value}
          total={rowCount.value}
          go={(first) => (firstLayer.value = first)}
        />
      </div>
      <Notes notes={reading.value.notes} />
    </section>
  );
}

function Results() {
  const answer = layers.value.value;
  if (!answer) return null;
  const stale = staleness.value;
  return (
    <>
      <section class={`card ground ${stale}`} aria-label="Results for the profile">
        <SoilColumn shown={Object.values(answer.layers)} />
        <Plots figures={answer.figures} equivalent="the table of layers and the exports" />
      </section>
      <div class="below">
        <section class="card" aria-labelledby="assumptions-title">
          <div class="bar">
            <h2 id="assumptions-title">Assumptions and notes</h2>
            <Action does={copyForExcel} disabled={stale !== ""}>
              Copy values for Excel
            </Action>
          </div>
          <div class={stale}>
            <Notes notes={answer.notes} />
          </div>
        </section>
        <Export />
      </div>
    </>
  );
}

export function ProfileTab() {
  return (
    <div class="stack">
      <Layers />
      <Results />
    </div>
  );
}
