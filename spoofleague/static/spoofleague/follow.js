// An open page follows the league. When it hears of another edition, it fetches itself again and
// takes in what has changed in the parts that are marked data-live.

import { noteServerTime } from "./clock.js";
import { cameBack, keptAt, noteWeekEnd, showTrouble, weekIsOver } from "./freshness.js";
import { patch, whenFingerLifts } from "./patch.js";
import { isLive, listen } from "./stream.js";

const POLL_EVERY = 10_000; // only with no stream
const RENEW_EVERY = 300_000; // the clock changes a page too, and makes no new edition
const UPDATING = "Updating…";
const NO_SIGNAL = "No signal.";
const GONE = "This page is gone, or you have been signed out.";
const SET_UP_CHANGED = "The league's settings have changed. Reload this page.";

const shown = document.body.dataset;
const followed = new Set();
let listening = false;
let lastSeen = keptAt || Date.now();

/**
 * Call `show` with the page at `url` whenever that changes, or with nothing if it is gone.
 * Returns a function that stops it.
 */
export function follow(url, show, edition = "none", trouble = "") {
  const page = { url, show, edition, trouble, fetchedAt: Date.now(), asked: 0, answered: 0 };
  followed.add(page);
  if (edition === "none") check(page);
  if (!listening) listen(shown.events, hear);
  listening = true;
  showFreshness();
  return () => followed.delete(page) && showFreshness();
}

/** Resolves once every followed page is as the server has it, or could not be reached. */
export const catchUp = () => Promise.all([...followed].map(check));

/** A page has one request out for news, however much of it there is. */
function hear(edition) {
  for (const page of followed) {
    page.heard = edition;
    if (page.edition === edition && !page.trouble) lastSeen = Date.now();
    else if (page.answered >= page.asked) check(page);
  }
}

const isOld = (page) => Date.now() - page.fetchedAt > RENEW_EVERY;

async function ask(page) {
  const response = await fetch(page.url, {
    headers: { "X-Edition": isOld(page) ? "none" : page.edition },
    cache: "no-store",
    signal: AbortSignal.timeout?.(2 * POLL_EVERY),
  });
  if (response.status === 404) return { trouble: GONE, isOut: response.headers.has("X-Signed-Out") };
  // A captive portal answers too, but not with an edition.
  if (!response.ok || !response.headers.has("X-Edition")) return { trouble: NO_SIGNAL };
  const weekEndsAt = Date.now() + 1000 * response.headers.get("X-Week-Left");
  const markup = await response.text();
  if (!markup) return { weekEndsAt };
  const fresh = new DOMParser().parseFromString(markup, "text/html");
  noteServerTime(fresh.body.dataset.now * 1000);
  return { fresh, weekEndsAt };
}

async function check(page) {
  const turn = ++page.asked;
  page.heard = null;
  const answer = await ask(page).catch(() => ({ trouble: NO_SIGNAL }));
  const { fresh, trouble, isOut, weekEndsAt } = answer;
  await whenFingerLifts();
  if (!followed.has(page) || turn <= page.answered) return;
  Object.assign(page, { answered: turn, trouble });
  if (!trouble) lastSeen = Date.now();
  if (fresh) Object.assign(page, { edition: fresh.body.dataset.edition, fetchedAt: Date.now() });
  if (isOut) document.dispatchEvent(new Event("signed-out"));
  if (trouble === GONE) page.edition = "none";
  if (fresh || trouble === GONE) page.show(fresh);
  if (weekEndsAt && !isReloading) noteWeekEnd(weekEndsAt);
  showFreshness();
  if (page.heard && page.heard !== page.edition) check(page);
}

function showFreshness() {
  if (isReloading) return;
  const troubles = [...followed].map(({ trouble }) => trouble);
  const trouble = troubles.find(Boolean) ?? (setUpChanged ? SET_UP_CHANGED : "");
  showTrouble(trouble, [UPDATING, NO_SIGNAL].includes(trouble) && lastSeen);
}

function poll() {
  if (document.hidden) return;
  for (const page of followed)
    if (!isLive() || page.trouble || isOld(page) || weekIsOver()) check(page);
}

/** A reply that was on its way may be hours old by the time that the page is seen again. */
function comeAndGo() {
  for (const page of followed) {
    page.trouble ||= UPDATING;
    page.answered = page.asked;
  }
  showFreshness();
  poll();
}

setInterval(poll, POLL_EVERY);
document.addEventListener("visibilitychange", comeAndGo);
for (const change of ["online", "offline"])
  addEventListener(change, () => document.hidden || catchUp());

// This page itself.

const liveParts = () => [...document.querySelectorAll("[data-live]")];
let isUnchecked = Boolean(keptAt);
let isTouched = false;
let setUpChanged = false;
let isReloading = false;
let stop;

function reload() {
  isReloading = true; // the page keeps its marks until it goes
  location.reload();
}

function showThisPage(fresh) {
  if (!fresh) return;
  // Outside its live parts, a kept page can be put right only by loading it again.
  if (isUnchecked && fresh.body.dataset.setUp !== shown.setUp) {
    setUpChanged = true;
    if (!isTouched) return reload();
  }
  document.dispatchEvent(new Event("following"));
  for (const part of liveParts()) patch(part, fresh.getElementById(part.id));
  for (const name of ["edition", "setUp", "roster"]) shown[name] = fresh.body.dataset[name];
  showFreshness();
  document.dispatchEvent(new CustomEvent("followed", { detail: fresh }));
  if (isUnchecked) keepPages();
  isUnchecked = false;
  if (!liveParts().length) stop();
}

for (const touch of ["pointerdown", "keydown"]) {
  addEventListener(touch, () => {
    isTouched = true;
  });
}
document.addEventListener("signed-out", () => {
  if (isUnchecked) reload();
  else for (const part of liveParts()) part.replaceChildren();
});

if (keptAt || (cameBack && liveParts().length)) {
  stop = follow(location.href, showThisPage, "none", UPDATING);
} else if (liveParts().length) {
  stop = follow(location.href, showThisPage, shown.edition);
}

// The service worker, which exists only on https and localhost, renews the pages that it keeps.

const worker = navigator.serviceWorker;

/** With `homeToo`, the home is renewed however lately it was kept. */
export function keepPages(homeToo = false) {
  const { league, edition, setUp, roster } = shown;
  if (league) worker?.controller?.postMessage({ league, edition, setUp, roster, homeToo });
}

if (document.querySelector("link[rel=manifest]")) worker?.register("/service-worker.js").catch(() => {});
worker?.addEventListener("controllerchange", () => keepPages());
setInterval(() => document.hidden || isUnchecked || keepPages(), RENEW_EVERY);
if (!keptAt) keepPages();
