import built from "built";
import type { ComponentChildren } from "preact";
import { attempt } from "../engine/query";
import { failure, startPython } from "../engine/status";
import { change } from "../state/address";
import { message } from "../state/messages";
import { update } from "../state/offline";
import { tabError } from "../state/page-state";
import { storageProblem } from "../state/storage";
import { dismissStep, steps, undo } from "../state/undo";
import { blank, link, tab, tests } from "../state/work";

function Banner({
  bad,
  text,
  children,
}: {
  bad?: boolean;
  text: string;
  children?: ComponentChildren;
}) {
  return (
    <div class={bad ? "banner bad" : "banner"} role={bad ? "alert" : "status"}>
      <p>{text}</p>
      {children}
    </div>
  );
}

/** Says so on every tab whenever the data are not simply the measured set. */
function DataInUse() {
  const { own, use = "" } = link.value;
  const filtered = built.filterKeys.some((key) => key in link.value);
  if (own && own !== tests.value?.id) {
    return (
      <Banner
        bad
        text="This link was made with laboratory tests that are missing here, so no curve is shown. A link never carries them."
      >
        <button type="button" onClick={() => change({ tab: "data" })}>
          Open the tests
        </button>
        <button type="button" onClick={() => change(blank(["own", "use", "without"]))}>
          Go on without them
        </button>
      </Banner>
    );
  }
  // A link shows what its sender saw, so opening one sets the user's own tests aside.
  const unused = !own && tests.value && tab.value !== "data";
  const parts = [
    built.data.simulated &&
      use !== "alone" &&
      "This copy runs on simulated data, not on measurements: do not design with it.",
    own && `Your tests are in use, ${tests.value?.summary}: ${built.uses[use]?.[0].toLowerCase()}.`,
    unused && `Your tests are stored but not in use, ${tests.value?.summary}.`,
    filtered && "A filter is on: every tab trains on the filtered data.",
  ].filter(Boolean);
  if (!parts.length) return null;
  return (
    <Banner text={parts.join(" ")}>
      {unused && (
        <button type="button" onClick={() => change({ tab: "data" })}>
          Choose a use
        </button>
      )}
      {filtered && (
        <button type="button" onClick={() => change(blank(built.filterKeys))}>
          Clear the filter
        </button>
      )}
    </Banner>
  );
}

export function Banners() {
  const step = steps.value.at(-1);
  return (
    <div class="banners">
      {failure.value && (
        <Banner
          bad
          text={`Python could not be loaded: ${failure.value}. Check the connection; a browser that is old or blocks WebAssembly can also be the cause.`}
        >
          <button type="button" onClick={startPython}>
            Try again
          </button>
        </Banner>
      )}
      {tabError.value?.field === "python" && (
        <Banner bad text="Python stopped, and starting it again did not help. Your work is kept.">
          <button type="button" onClick={() => attempt.value++}>
            Try again
          </button>
        </Banner>
      )}
      {storageProblem.value && <Banner bad text={storageProblem.value} />}
      {update.value && (
        <Banner text="A new version of ShearCurve is ready. Your work is kept.">
          <button type="button" onClick={update.value}>
            Reload
          </button>
          <button type="button" onClick={() => (update.value = undefined)}>
            Later
          </button>
        </Banner>
      )}
      <DataInUse />
      {step && (
        <Banner text={step.undone ? `Undone: ${step.message}` : step.message}>
          <button type="button" onClick={undo}>
            {step.undone ? "Redo" : "Undo"}
            {step.edited && ", with the edits since"}
          </button>
          <button type="button" onClick={dismissStep}>
            Dismiss
          </button>
        </Banner>
      )}
      {message.value && (
        <div class="toast">
          <Banner bad={message.value.bad} text={message.value.text}>
            {message.value.bad && (
              <button type="button" onClick={() => (message.value = undefined)}>
                Close
              </button>
            )}
          </Banner>
        </div>
      )}
    </div>
  );
}
