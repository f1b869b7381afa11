/** Registers the service worker, and follows its updates. */
import { signal } from "@preact/signals";
import { isSingleFile } from "../engine/assets";

export const offline = signal<"no" | "ready" | "kept">("no");
/** Switches to a new version that has been downloaded whole. */
export const update = signal<(() => void) | undefined>(undefined);

function offer(waiting: ServiceWorker): void {
  update.value = () => {
    if (waiting.state === "activated") location.reload();
    waiting.addEventListener(
      "statechange",
      () => waiting.state === "activated" && location.reload(),
    );
    waiting.postMessage("activate");
  };
}

export async function workOffline(): Promise<void> {
  if (isSingleFile || !("serviceWorker" in navigator)) return;
  const registration = await navigator.serviceWorker.register("sw.js", { updateViaCache: "none" });
  const follow = (worker: ServiceWorker | null) => {
    const check = () => {
      const isUpdate = registration.active && registration.active !== worker;
      if (worker?.state === "installed" && isUpdate) offer(worker);
      if (worker?.state === "activated" && offline.peek() === "no") markReady();
    };
    worker?.addEventListener("statechange", check);
    check();
  };
  [registration.active, registration.waiting, registration.installing].forEach(follow);
  registration.addEventListener("updatefound", () => follow(registration.installing));
  // An installed app may stay open for weeks.
  document.addEventListener(
    "visibilitychange",
    () => document.hidden || registration.update().catch(() => {}),
  );
}

async function markReady(): Promise<void> {
  offline.value = "ready";
  if (await navigator.storage?.persist?.()) offline.value = "kept";
}
