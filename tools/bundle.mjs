// Bundles one entry of js/ to standard output. Standard input is what "built" resolves to.
import { readFileSync } from "node:fs";
import { build } from "esbuild";

const entry = process.argv[2];
const built = {
  name: "built",
  setup(plugin) {
    plugin.onResolve({ filter: /^built$/ }, () => ({ path: "built", namespace: "built" }));
    plugin.onLoad({ filter: /./, namespace: "built" }, () => ({
      contents: `export default JSON.parse(${JSON.stringify(readFileSync(0, "utf8"))})`,
    }));
  },
};

const { outputFiles } = await build({
  entryPoints: [entry],
  bundle: true,
  minify: true,
  write: false,
  charset: "utf8",
  legalComments: "none",
  format: entry.endsWith("worker/main.ts") ? "esm" : "iife",
  // The gate must parse in the very browsers that it turns away.
  target: entry.endsWith("gate.ts") ? "es2015" : ["chrome112", "firefox115", "safari16.4"],
  external: ["node:*", "ws"],
  logLevel: "error",
  plugins: [built],
});
process.stdout.write(outputFiles[0].contents);
