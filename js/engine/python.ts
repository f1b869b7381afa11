/** One Python worker, which is started on first use and again whenever it dies. */
import built from "built";
import { proxy, type Remote, transfer, wrap } from "comlink";
import { tests } from "../state/work";
import type { Link, Refusal } from "../types";
import { asset, isSingleFile } from "./assets";
import type { PythonWorker } from "./protocol";

const BOOT_MS = 60_000;
const CALL_MS = 300_000;

/** Python's answer to bad input, as against a failure of Python itself. */
export class Refused extends Error implements Refusal {
  field?: string | null;
  row?: number | null;
  constructor(refusal: Refusal) {
    super(refusal.message);
    Object.assign(this, refusal);
  }
}

export interface Request {
  link?: Link;
  [argument: string]: unknown;
}

interface Running {
  worker: Worker;
  remote: Remote<PythonWorker>;
  /** Rejects when the worker dies. */
  death: Promise<never>;
  holding?: string;
}

/** Moves a part to the worker, without a copy. */
async function handOver(name: string): Promise<ArrayBuffer> {
  const content = await asset(name);
  return transfer(content, [content]);
}

async function workerAddress(): Promise<string> {
  const code = new Blob([await asset("worker")], { type: "text/javascript" });
  // A blob inherits the page's security policy, but from file:// only a data address may run.
  if (!isSingleFile) return URL.createObjectURL(code);
  return `data:text/javascript;charset=utf-8,${encodeURIComponent(await code.text())}`;
}

function within<T>(milliseconds: number, work: Promise<T>, death: Promise<never>): Promise<T> {
  let timer = 0;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error("Python gave no answer")), milliseconds);
  });
  return Promise.race([work, late, death]).finally(() => clearTimeout(timer));
}

async function launch(fetched?: Promise<unknown>): Promise<Running> {
  fetched?.catch(() => {}); // reported below
  const address = await workerAddress();
  const worker = new Worker(address, { type: "module" });
  let die: (reason: Error) => void = () => {};
  const death = new Promise<never>((_, reject) => {
    die = reject;
  });
  death.catch(() => worker.terminate());
  worker.onerror = (event) => die(new Error(event.message || "the worker could not start"));
  const remote = wrap<PythonWorker>(worker);
  const lock = `shearcurve-${Math.random()}`;
  try {
    const booted = remote.boot(proxy(handOver), built.wheels, lock);
    await Promise.race([fetched ?? Promise.resolve(), booted, death]);
    // A worker that the system ends sends no event, but it does give up its lock.
    if (await within(BOOT_MS, booted, death)) {
      navigator.locks.request(lock, () => die(new Error("the worker ended")));
    }
    return { worker, remote, death };
  } catch (error) {
    worker.terminate();
    throw error;
  } finally {
    URL.revokeObjectURL(address);
  }
}

export class Python {
  private running?: Promise<Running>;

  /** The time allowed for booting counts from when `download` has ended. */
  start(download?: () => Promise<unknown>): Promise<Running> {
    const running = this.running ?? launch(download?.());
    this.running = running;
    running.catch(() => this.stop(running));
    return running;
  }

  stop(which = this.running): void {
    if (which === this.running) this.running = undefined;
    which?.then(
      ({ worker }) => worker.terminate(),
      () => {},
    );
  }

  /** The worker keeps no work of the user's, so after a crash a fresh one can simply be asked. */
  async call<T>(name: string, request: Request, file?: Uint8Array, retry = true): Promise<T> {
    const running = this.start();
    const state = await running;
    let answer: string;
    try {
      const own = tests.peek()?.plain ?? "";
      const held = state.holding === own ? undefined : state.remote.hold(own);
      state.holding = own;
      const asked = state.remote.call(name, JSON.stringify({ link: {}, ...request }), file);
      [, answer] = await within(CALL_MS, Promise.all([held, asked]), state.death);
    } catch (error) {
      this.stop(running);
      if (retry) return this.call(name, request, file, false);
      throw error;
    }
    const { value, error } = JSON.parse(answer);
    if (error) throw new Refused(error);
    return value;
  }
}

/** Answers the views. Long work goes to the pool, so that this one is always free. */
export const python = new Python();

/** A failure in one line. All of it goes to the console. */
export function causeOf(error: unknown): string {
  console.error(error);
  const lines = String((error as Error)?.message ?? error).split("\n");
  return lines.findLast((line) => /^\w*Error\b/.test(line)) ?? (lines[0] || "no reason given");
}

export function refusalOf(error: unknown): Refusal {
  if (error instanceof Refused) return error;
  return {
    message: `That did not work (${causeOf(error)}). Your inputs are kept.`,
    field: "python",
  };
}
