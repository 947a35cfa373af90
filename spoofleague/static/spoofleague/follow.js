// An open page follows the league. It asks the server whether its edition still stands, and
// replaces each part that is marked data-live with the same part of the newer one.

import { noteServerTime } from "./clock.js";
import { byId } from "./dom.js";

const EVERY = 10_000;
const KEEP_AGAIN = 300_000;
const { league, now } = document.body.dataset;
const followed = new Set();

/** Call `show` with the page at `url` whenever that changes, or with nothing if it is gone.
 * Returns a function that stops it. */
export function follow(url, show, edition = "none") {
  const page = { url, show, edition, asked: 0, answered: 0 };
  followed.add(page);
  if (edition === "none") check(page);
  return () => followed.delete(page);
}

async function check(page) {
  const turn = ++page.asked;
  try {
    const response = await fetch(page.url, {
      headers: { "X-Edition": page.edition },
      cache: "no-store",
      signal: AbortSignal.timeout?.(2 * EVERY),
    });
    if (response.status === 404 && followed.has(page)) return page.show();
    if (!response.ok || !response.headers.has("X-League")) return showAge();
    const markup = await response.text();
    if (!followed.has(page) || turn < page.answered) return;
    page.answered = turn;
    if (markup) {
      const fresh = new DOMParser().parseFromString(markup, "text/html");
      page.edition = fresh.body.dataset.edition;
      page.show(fresh);
    }
    lastSeen = Date.now();
    byId("age").hidden = true;
  } catch {
    showAge();
  }
}

/** Resolves once every followed page is as the server has it, or could not be reached. */
export const catchUp = () => Promise.all([...followed].map(check));

// The service worker adds #kept-at to a page that it shows for want of a signal.
const keptAt = Number(byId("kept-at")?.value);
let lastSeen = keptAt || Date.now();

const tell = (textContent) => Object.assign(byId("age"), { textContent, hidden: false });

function showAge(why = "No signal.") {
  const minutes = Math.round((Date.now() - lastSeen) / 60_000);
  if (minutes < 1 && lastSeen !== keptAt) return; // one lost request is no news
  let ago = minutes < 1 ? "just now" : `${minutes} min ago`;
  if (minutes >= 90) ago = `${Math.round(minutes / 60)} h ago`;
  if (minutes >= 2880) ago = `${Math.round(minutes / 1440)} days ago`;
  tell(`${why} This is as last seen, ${ago}.`);
}

function showThisPage(fresh) {
  if (!fresh) return tell("This page is gone, or you have been signed out.");
  const sameBook = fresh.body.dataset.version === document.body.dataset.version;
  document.body.dataset.version = fresh.body.dataset.version;
  for (const shown of document.querySelectorAll("[data-live]")) {
    const part = fresh.getElementById(shown.id);
    if (!part || (sameBook && part.textContent === shown.textContent)) continue;
    const open = [...shown.querySelectorAll("details")].map((details) => details.open);
    for (const details of part.querySelectorAll("details")) details.open = open.shift();
    part.classList.add("followed");
    shown.replaceWith(part);
  }
  document.dispatchEvent(new CustomEvent("followed", { detail: fresh }));
}

const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
if (keptAt || document.querySelector("[data-live]")) {
  follow(location.href, showThisPage, document.body.dataset.edition);
}
if (keptAt) showAge("Updating…");
if (keptAt || cameBack) catchUp();
else if (now) noteServerTime(now * 1000);

const ifSeen = () => document.hidden || catchUp();
setInterval(ifSeen, EVERY);
addEventListener("online", ifSeen);
document.addEventListener("visibilitychange", ifSeen);

// The service worker, which exists only on https and localhost, renews the pages that it keeps.
const worker = navigator.serviceWorker;
worker?.register("/service-worker.js").catch(() => {});
export const keepPages = () =>
  worker?.controller?.postMessage({ league, version: document.body.dataset.version });
if (worker && league) {
  worker.addEventListener("controllerchange", keepPages);
  setInterval(keepPages, KEEP_AGAIN);
  if (!keptAt) keepPages();
}
