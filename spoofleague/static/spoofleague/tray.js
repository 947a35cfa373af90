// Shows the games that are still on this phone, on every page, and keeps trying to send them.

import { ago, element } from "./dom.js";
import { discard, entries, queue, sendAll } from "./queue.js";

const RETRY = 10_000;
const tray = document.getElementById("tray");
const listed = new Map(); // what this page has shown as waiting, by id

function notice(entry) {
  const elsewhere = entry.league !== document.body.dataset.league ? ` in ${entry.leagueName}` : "";
  const what = `${entry.label}${elsewhere}, entered ${ago(entry.queuedAt)}.`;
  const link = (href, text) => element("a", { className: "button", href }, text);
  const drop = element("button", { type: "button", onclick: () => discard(entry) }, "Discard");
  const box = (className, title, why, ...actions) =>
    element(
      "div",
      { className: `notice ${className}` },
      element("p", {}, element("strong", {}, title), ` ${what} ${why}`),
      ...(actions.length ? [element("p", { className: "actions" }, ...actions)] : []),
    );
  if (entry.refusal) {
    const mend = link(`/l/${entry.league}/log/?mend=${entry.id}`, "Mend");
    return box("error refused", "Not accepted:", entry.refusal, mend, drop);
  }
  if (entry.signedOut) {
    const why = "Sign in again to send it. If the league has been deleted, discard it.";
    return box("waiting", "Waiting:", why, link("/signin/", "Sign in"), drop);
  }
  return box("waiting", "Waiting to send:", "");
}

function sentNotice(entry) {
  const href = `/l/${entry.league}/games/${entry.id}/logged/`;
  return element("a", { className: "notice success sent", href }, `Sent: ${entry.label}.`);
}

const sent = [];
let shown = "";

async function show({ detail } = {}) {
  if (listed.has(detail?.sent)) sent.push(listed.get(detail.sent));
  listed.delete(detail?.sent);
  const kept = (await entries().catch(() => [])).filter(
    (entry) => !entry.undone && entry.id !== document.body.dataset.mending,
  );
  for (const entry of kept) listed.set(entry.id, entry);
  const notices = [...sent.slice(-3).map(sentNotice), ...kept.map(notice)];
  const text = notices.map((node) => node.textContent).join();
  if (text !== shown) tray.replaceChildren(...notices); // or a button would vanish mid-tap
  shown = text;
}

// iOS has no Background Sync, and `online` does not always fire.
queue.addEventListener("change", show);
addEventListener("online", sendAll);
document.addEventListener("visibilitychange", () => document.hidden || sendAll());
setInterval(sendAll, RETRY);
show().then(sendAll);
