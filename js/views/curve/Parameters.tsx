import built from "built";
import { curve, curveError } from "../../state/answers";
import { isTicked, reset, showSoil, tick, type } from "../../state/soil";
import { link, pick, SOIL_KEYS, same, unticked } from "../../state/work";
import type { FieldFacts, Quantity } from "../../types";
import { NUMERIC, Problem } from "../parts/controls";

/** Before Python has loaded, the build's answer serves for the example, and its bars for any soil. */
function factsOf(name: string): FieldFacts {
  const answered = curve.value.value?.fields[name];
  const { bars, span, typical, ...rest } = built.answer.fields[name] ?? {};
  const isExample = same(pick(link.value, SOIL_KEYS), built.examples[0].link);
  return answered ?? { bars, span, typical, ...(isExample ? rest : {}) };
}

function Histogram({ facts: { bars = [], span = "\u00a0", mark, beyond } }: { facts: FieldFacts }) {
  const outline = bars
    .map((height, place) => `M${place + 0.08} 10h.84v${-9 * height}h-.84z`)
    .join("");
  const x = (mark ?? 0) * bars.length;
  return (
    <div class={beyond ? "histogram beyond" : "histogram"}>
      <svg viewBox={`0 0 ${bars.length} 10`} preserveAspectRatio="none" aria-hidden="true">
        <path d={outline} />
        {mark !== undefined && <line x1={x} x2={x} y1="0" y2="10" />}
      </svg>
      <small>{beyond ? "beyond data" : span}</small>
    </div>
  );
}

function Row({ quantity: { name, label, symbol, unit } }: { quantity: Quantity }) {
  const facts = factsOf(name);
  const ticked = isTicked(name);
  const problem = facts.error ?? (curveError.value?.field === name && curveError.value.message);
  const toggle = ({ currentTarget }: { currentTarget: HTMLInputElement }) =>
    tick(name, currentTarget.checked, facts.typical ?? built.answer.fields[name]?.typical ?? "");
  return (
    <div class={ticked ? "parameter" : "parameter off"}>
      <label class="check">
        <input type="checkbox" id={`use-${name}`} checked={ticked} onChange={toggle} />
        <span>
          <b>{symbol}</b>
          <small>{label}</small>
        </span>
      </label>
      <input
        {...NUMERIC}
        id={`value-${name}`}
        name={name}
        aria-label={`${label} ${symbol}${unit && `, in ${unit}`}`}
        aria-invalid={Boolean(problem)}
        aria-describedby={problem ? `problem-${name}` : undefined}
        value={link.value[name] ?? (ticked ? facts.linked : unticked.value[name]) ?? ""}
        onInput={(event) => type(name, event.currentTarget.value)}
      />
      <span class="unit">{unit}</span>
      <Histogram facts={facts} />
      <Problem id={`problem-${name}`} refusal={problem} />
    </div>
  );
}

export function Parameters() {
  return (
    <section class="card" aria-labelledby="soil-title">
      <div class="bar">
        <h2 id="soil-title">Your soil</h2>
        <span class="quiet">Give what you know; none is required</span>
      </div>
      <div class="parameters">
        {built.parameters.map((quantity) => (
          <Row key={quantity.name} quantity={quantity} />
        ))}
      </div>
      <div class="buttons examples">
        <span class="quiet">Examples</span>
        {built.examples.map((example, index) => (
          <button
            key={index}
            type="button"
            aria-label={`Example ${index + 1}`}
            aria-pressed={same(pick(link.value, SOIL_KEYS), example.link)}
            onClick={() => showSoil(example.link, example.unticked)}
          >
            {index + 1}
          </button>
        ))}
        <button type="button" class="last" onClick={reset}>
          Reset
        </button>
      </div>
    </section>
  );
}
