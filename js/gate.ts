/** Runs before the app, and turns away a browser that cannot run it. */

// The smallest module with a tag section: Pyodide needs WebAssembly's exception handling.
const probe = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 13, 3, 1, 0, 0];

const able =
  typeof WebAssembly === "object" &&
  typeof Worker === "function" &&
  typeof DecompressionStream === "function" &&
  WebAssembly.validate(new Uint8Array(probe));

if (!able) {
  document.documentElement.setAttribute("data-state", "error");
  document.getElementById("too-old")?.removeAttribute("hidden");
}
