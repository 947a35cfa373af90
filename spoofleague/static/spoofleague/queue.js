// Every game is stored on the phone first, and leaves it only when the server has answered for it.
// The game's id makes sending safe to repeat, so tabs need no lock between them.

import { lastKnownClock, noteServerTime, sentAt } from "./clock.js";
import * as store from "./store.js";

const REQUEST_TIMEOUT = 12_000;
const PATIENCE = 3000; // after this, a game is shown as waiting while the sending goes on
const channel = "BroadcastChannel" in window ? new BroadcastChannel("queue") : null;

/** Fires "change" when the queue changes in any tab; `detail.sent` is the id of a game that landed. */
export const queue = new EventTarget();
export const entries = store.entries;

function changed(detail = {}, here = true) {
  queue.dispatchEvent(new CustomEvent("change", { detail }));
  if (here) channel?.postMessage(detail);
}
channel?.addEventListener("message", ({ data }) => changed(data, false));

/** A UUID. crypto.randomUUID is missing over plain http. */
export function newId() {
  const nibbles = crypto.getRandomValues(new Uint8Array(36));
  return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (letter, at) =>
    (letter === "x" ? nibbles[at] & 15 : (nibbles[at] & 3) | 8).toString(16),
  );
}

/**
 * Keep a game of this page's league, and try to send it. `game` is the body of POST games/, with
 * an id; if it has no played_at, it is timed now. `label` says in words what happened.
 * Resolves to { state: "sent" | "waiting" | "refused", entry }, and rejects if it could not be kept.
 */
export async function saveGame(game, label, mending) {
  const { league, leagueName } = document.body.dataset;
  const entry = { id: game.id, league, leagueName, label, game, queuedAt: Date.now() };
  if (!game.played_at) {
    const timed = mending?.timedByPhone ? mending : { game: {}, clock: lastKnownClock() };
    entry.game = { ...game, played_at: timed.game.played_at ?? new Date().toISOString() };
    Object.assign(entry, { timedByPhone: true, clock: timed.clock });
  }
  await store.add(entry, mending?.id);
  await Promise.race([sendAll(), new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
  const left = (await entries()).find(({ id }) => id === entry.id);
  if (!left) return { state: "sent", entry };
  changed();
  navigator.storage?.persist?.();
  return { state: left.refusal ? "refused" : "waiting", entry: left };
}

/** Take a game back. One that may have reached the server is sent after all, and then voided. */
export async function discard(entry) {
  await store.update(entry.id, (kept = { ...entry, tried: true }) =>
    kept.tried && !kept.refusal ? { ...kept, undone: true } : null,
  );
  changed();
  sendAll();
}

async function ask(url, options = {}) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), REQUEST_TIMEOUT);
  try {
    const response = await fetch(url, { ...options, cache: "no-store", signal: abort.signal });
    // A captive portal answers 200 too, but not in our JSON.
    return { status: response.status, body: await response.json().catch(() => null) };
  } finally {
    clearTimeout(timer);
  }
}

const mark = (id, marks) => store.update(id, (kept) => kept && { ...kept, ...marks });
const labelOf = (field) => field[0].toUpperCase() + field.slice(1).replaceAll("_", " ");

async function send({ id, league }) {
  const hello = await ask(`/l/${league}/handshake/`);
  if (!hello.body?.csrf) {
    if (hello.status === 404) await mark(id, { signedOut: true });
    return changed();
  }
  const serverNow = Date.parse(hello.body.now);
  noteServerTime(serverNow);
  const entry = await mark(id, { tried: true, signedOut: false });
  if (!entry) return;

  const url = `/api/v1/leagues/${league}/games/`;
  const headers = { "Content-Type": "application/json", "X-CSRFToken": hello.body.csrf };
  const game = { ...entry.game };
  if (entry.timedByPhone) {
    game.sent_at = new Date(sentAt(Date.parse(game.played_at), entry.clock, serverNow));
  }
  const { status, body } = await ask(url, { method: "POST", headers, body: JSON.stringify(game) });
  if (status < 300 && body?.id === id) {
    const undone = await store.update(id, (kept) => (kept?.undone ? kept : null));
    if (!undone) return changed({ sent: id });
    const voided = await ask(`${url}${id}/`, { method: "DELETE", headers });
    if (voided.status === 204) await store.update(id, () => null);
  } else if ([400, 409, 413].includes(status) && body) {
    const refusal = Object.entries(body)
      .map(([field, why]) =>
        field === "detail" ? why : `${labelOf(field)}: ${[why].flat().join(" ")}`,
      )
      .join(" ");
    await store.update(id, (kept) => (kept && !kept.undone ? { ...kept, refusal } : null));
  }
  changed();
}

async function sendEach() {
  try {
    for (const entry of await entries()) if (!entry.refusal) await send(entry);
  } catch {
    // No way through just now. The games stay, and the next attempt starts from the first.
  }
}

let sending = Promise.resolve();
let next = null;

/** Send what is waiting, oldest first. Calls that come during a run share one run after it. */
export function sendAll() {
  next ??= sending.then(() => {
    next = null;
    return sendEach();
  });
  sending = next;
  return next;
}
