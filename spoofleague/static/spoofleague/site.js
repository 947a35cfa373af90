// Small helps on top of pages that work without them.

import { noteServerTime } from "./clock.js";
import "./installed.js";
import "./tray.js";

const { now, stale } = document.body.dataset;
const [visit] = performance.getEntriesByType("navigation");
if (now && !stale && visit?.type !== "back_forward") noteServerTime(now * 1000);

// A double tap sends a form once, and its second half never presses Undo on the next page.
let sentAt = Number.NEGATIVE_INFINITY;
addEventListener("pageshow", () => {
  sentAt = Number.NEGATIVE_INFINITY;
});
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  const early = "settle" in event.target.dataset && performance.now() < 400;
  if (early || performance.now() - sentAt < 3000) event.preventDefault();
  else sentAt = performance.now();
});

const zones = document.getElementById("time-zones");
if (zones) {
  zones.append(...(Intl.supportedValuesOf?.("timeZone") ?? []).map((zone) => new Option(zone)));
  const field = document.querySelector("[data-guess-zone] [name=time_zone]");
  if (field) field.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? field.value;
}

for (const button of navigator.clipboard ? document.querySelectorAll("[data-copy]") : []) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(document.getElementById(button.dataset.copy).textContent);
    button.textContent = "Copied";
  });
}
