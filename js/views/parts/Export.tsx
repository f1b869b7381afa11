import { signal } from "@preact/signals";
import built from "built";
import { python } from "../../engine/python";
import { query } from "../../engine/query";
import { curveLink, profileLink, withRuns } from "../../state/answers";
import { pageState, shownState } from "../../state/page-state";
import { copy, fromBase64, save } from "../../state/transfer";
import { tab } from "../../state/work";
import type { Report } from "../../types";
import { record } from "../Record";
import { Action, Problem, Select } from "./controls";
import { Scroller } from "./tables";

const format = signal("");
const edge = signal("median");
const FORMATS = { "": "Choose a program or format", ...built.choices.format };

const subject = () => (tab.value === "profile" ? profileLink.value : curveLink.value);

async function ask<T>(name: string, request: object = {}): Promise<T> {
  return python.call<T>(name, { ...(await withRuns(subject())), ...request });
}

const preview = query(
  () =>
    format.value !== "" &&
    ["curve", "profile"].includes(tab.value) &&
    pageState.value === "ready" && { link: subject(), format: format.value, edge: edge.value },
  ({ format, edge }) => ask<string>("preview", { format, edge }),
);

type Exported = { name: string; text?: string; base64?: string };
const exported = (format: string, edge: string) => ask<Exported>("export", { format, edge });

export async function download(format: string, edge = "median"): Promise<void> {
  const { name, text, base64 = "" } = await exported(format, edge);
  save(name, text ?? fromBase64(base64));
}

export function copyForExcel(): Promise<void> {
  const decimal = (0.5).toLocaleString().includes(",") ? "," : ".";
  return copy(ask("clipboard", { decimal }), "Copied. Paste it into Excel.");
}

/** The export of whichever of the Curve and Profile tabs is open. */
export function Export() {
  const waiting = shownState.value !== "ready";
  const unusable = waiting || preview.busy.value || Boolean(preview.error.value);
  const copyText = () =>
    copy(
      exported(format.value, edge.value).then(({ text = "" }) => text),
      "Copied.",
    );
  const showRecord = async () => {
    record.value = await ask<Report>("record");
  };
  return (
    <section class="card export" aria-labelledby="export-title">
      <div class="bar">
        <h2 id="export-title">Export</h2>
        <Action does={showRecord} disabled={waiting}>
          Calculation record
        </Action>
      </div>
      <div class="pair">
        <Select
          label="Format"
          choices={FORMATS}
          value={format.value}
          set={(value) => (format.value = value)}
        />
        <Select
          label="Curve"
          choices={built.choices.edge}
          value={edge.value}
          set={(value) => (edge.value = value)}
        />
      </div>
      {format.value === "" ? (
        <p class="quiet">
          Files for PLAXIS, DEEPSOIL, Strata, FLAC, OpenSees and others, each with strain in the
          unit that the program expects. You see the file before you take it.
        </p>
      ) : (
        <>
          <Problem refusal={preview.error.value} />
          {!preview.error.value && (
            <Scroller label="Preview of the export" short>
              <pre id="preview" class={unusable ? "stale" : undefined}>
                {preview.value.value}
              </pre>
            </Scroller>
          )}
          <div class="buttons">
            <Action primary does={() => download(format.value, edge.value)} disabled={unusable}>
              Download
            </Action>
            <Action does={copyText} disabled={unusable || format.value === "xlsx"}>
              Copy
            </Action>
          </div>
        </>
      )}
    </section>
  );
}
