// Runs tools/bytecode.py inside Pyodide, since only its Python can write bytecode for it.
// Usage: node tools/compile.mjs SOURCE.zip COMPILED.zip
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [source, compiled] = process.argv.slice(2);
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.FS.writeFile("source.zip", readFileSync(source));
pyodide.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8"));
writeFileSync(compiled, pyodide.FS.readFile("compiled.zip"));
