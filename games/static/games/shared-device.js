// A shared device opens on the log screen, and after a game it makes itself ready for the next table.

import { byId } from "../spoofleague/dom.js";

const TIME_TO_READ = 15_000; // ms, from the game or from the last touch
const TIME_TO_BROWSE = 120_000;

const home = `/l/${document.body.dataset.league}/`;
const logScreen = `${home}log/`;
const confirmation = byId("confirmation");
const nextTable = byId("next-table");
let timer;
let shrinking;

const canLeave = () => navigator.serviceWorker?.controller || navigator.onLine;

async function clearForNextTable() {
  const logForm = byId("game");
  if (logForm) return logForm.dispatchEvent(new Event("next-table"));
  // The referee is left only for a page that will open.
  const isKept = navigator.serviceWorker?.controller;
  if (isKept || (await fetch("/healthz").catch(() => null))) location.assign(logScreen);
  else countDown();
}

function countDown() {
  clearTimeout(timer);
  shrinking?.cancel();
  if (confirmation.hidden) return;
  timer = setTimeout(clearForNextTable, TIME_TO_READ);
  shrinking = nextTable.animate({ backgroundSize: ["100% 4px", "0 4px"] }, TIME_TO_READ);
}

if (confirmation) {
  nextTable.onclick = clearForNextTable;
  new MutationObserver(countDown).observe(confirmation, { attributeFilter: ["hidden"] });
  for (const touch of ["pointerdown", "keydown"]) addEventListener(touch, countDown);
  countDown();
} else if (!document.querySelector("dialog") && !location.pathname.includes("/championships/")) {
  // Somebody looked something up and walked away. A championship stays on the screen.
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => (canLeave() ? location.assign(logScreen) : wait()), TIME_TO_BROWSE);
  };
  for (const touch of ["pointerdown", "keydown"]) addEventListener(touch, wait);
  wait();
}

if (location.pathname === home && !document.referrer) location.replace(logScreen);
