// What runs on every page. The pages work without it.

import { noteServerTime } from "./clock.js";
import { keptAt } from "./follow.js";
import "./tray.js";

const KEEP_AGAIN = 300_000; // ms: for a page that stays open all night
const { league, now } = document.body.dataset;
const [visit] = performance.getEntriesByType("navigation");
if (now && !keptAt && visit?.type !== "back_forward") noteServerTime(now * 1000);

// The service worker exists only on https and localhost. It keeps pages for when there is no signal.
if ("serviceWorker" in navigator) {
  const keepPages = () => {
    const { version } = document.body.dataset;
    navigator.serviceWorker.controller?.postMessage({ league, version });
  };
  navigator.serviceWorker.register("/service-worker.js").catch(() => {});
  if (league) {
    navigator.serviceWorker.addEventListener("controllerchange", keepPages);
    setInterval(keepPages, KEEP_AGAIN);
    if (!keptAt) keepPages();
  }
}

// What few pages need is fetched by those pages alone.
if (document.querySelector("[data-signs-out], [data-signed-in], #kept-leagues"))
  import("./installed.js");
if (document.querySelector("#time-zones, [data-copy]")) import("./fields.js");
