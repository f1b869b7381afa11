/** The gzipped parts of the runtime: downloaded, or in the single file embedded. */

import { signal } from "@preact/signals";
import built from "built";

const STALL_MS = 30_000;
const FIRST = ["worker", "wasm", "stdlib"];
const SECOND = ["numpy", "shearcurve"];

export const isSingleFile = document.getElementById("asset-wasm") !== null;
export const startUpBytes = [...FIRST, ...SECOND].reduce(
  (sum, name) => sum + (built.assets[name]?.size ?? 0),
  0,
);
export const receivedBytes = signal(0);

const kept = new Map<string, Promise<ArrayBuffer>>();
let cache: RequestCache = "default";

async function download(name: string): Promise<ArrayBuffer> {
  const { path = name } = built.assets[name] ?? {};
  const stop = new AbortController();
  let timer = 0;
  const alive = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(new Error("the download stalled")), STALL_MS);
  };
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      alive();
      receivedBytes.value += chunk.length;
      next.enqueue(chunk);
    },
  });
  try {
    alive();
    const response = await fetch(path, { signal: stop.signal, cache });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return await new Response(response.body?.pipeThrough(counter)).arrayBuffer();
  } catch (error) {
    kept.delete(name);
    throw new Error(`${path} could not be fetched (${(error as Error).message})`);
  } finally {
    clearTimeout(timer);
  }
}

async function embedded(name: string): Promise<ArrayBuffer> {
  const text = document.getElementById(`asset-${name}`)?.textContent;
  const content = await (await fetch(`data:application/gzip;base64,${text}`)).arrayBuffer();
  receivedBytes.value += content.byteLength;
  return content;
}

export function asset(name: string): Promise<ArrayBuffer> {
  const content = kept.get(name) ?? (isSingleFile ? embedded : download)(name);
  kept.set(name, content);
  return content;
}

/** The interpreter gets the line to itself, and then boots while NumPy arrives. */
export async function prefetch(): Promise<void> {
  await Promise.all(FIRST.map(asset));
  await Promise.all(SECOND.map(asset));
}

/** After a failure, in case it was a kept copy that is damaged. */
export function forgetAssets(): void {
  kept.clear();
  cache = "reload";
  receivedBytes.value = 0;
}
