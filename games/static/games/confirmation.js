// What the log screen and the referee show of a game that is in the phone's queue, or has left it.
// It draws the game from its entry at once, and from the server's page as soon as there is one.

import { timeOf } from "../spoofleague/clock.js";
import { byId, element, listOf } from "../spoofleague/dom.js";
import { follow } from "../spoofleague/follow.js";
import { discard, fateOf, queue, stalled } from "../spoofleague/queue.js";
import { recall, remember } from "../spoofleague/store.js";
import { leaveOut } from "../spoofleague/tray.js";

const LAST_TABLE = `table ${document.body.dataset.league}`;

/** The players of an entry, as { id, name }. The first release kept only newcomers' names. */
export const playersOf = ({ game, names }) =>
  game.players.map((id, seat) => ({ id, name: id < 0 ? game.newcomers[-1 - id] : names?.[seat] }));

/** The players of the last game that this phone logged in this league. */
export const lastTable = () => recall(LAST_TABLE)?.players;

export const stakesOf = ({ stake, amount }) =>
  [stake, Number(amount) && `${Number(amount).toFixed(2)} each`].filter(Boolean);

// The server's answer has the ids that newcomers were given.
queue.addEventListener("change", ({ detail: { saved } }) => {
  if (saved && saved.id === recall(LAST_TABLE)?.id)
    remember(LAST_TABLE, { id: saved.id, players: saved.players });
});

export class Confirmation {
  /** Each handler is given the entry. `onUndone` also hears of a game that was never kept. */
  constructor({ onAgain, onUndone, onRefused }) {
    Object.assign(this, { onUndone, onRefused });
    byId("again").onclick = () => onAgain(this.hide());
    byId("undo-game").onclick = () => discard(this.entry);
    queue.addEventListener("change", () => this.update());
  }

  /** Show a game that was saved just now, and make its table this phone's own. */
  confirm(entry) {
    remember(LAST_TABLE, { id: entry.id, players: playersOf(entry) });
    this.show(entry);
  }

  show(entry) {
    this.hide();
    this.entry = entry;
    const { game, label } = entry;
    const others = playersOf(entry).filter(({ id }) => id !== (game.loser ?? game.winner));
    this.eyebrow = element("p", { className: "eyebrow" }, `Kept on this phone · ${timeOf(entry)}`);
    this.progress = element("p", { className: "progress" }, "Sending…");
    const stamp = element(
      "section",
      { className: "throne stamp" },
      this.eyebrow,
      element("h1", {}, element("bdi", {}, label)),
      element("p", { className: "stake" }, ...listOf(stakesOf(game), " · ")),
      element("p", {}, "With ", ...listOf(others.map(({ name }) => name))),
    );
    byId("outcome").replaceChildren(stamp, this.progress);
    byId("undo-game").hidden = false;
    byId("confirmation").hidden = false;
    scrollTo(0, 0);
    byId("outcome").focus({ preventScroll: true });
    leaveOut(entry.id);
    this.update();
  }

  /** Returns the entry that was shown. */
  hide() {
    const { entry } = this;
    this.stopFollowing?.();
    this.entry = this.stopFollowing = null;
    byId("confirmation").hidden = true;
    byId("outcome").replaceChildren();
    leaveOut(null);
    return entry;
  }

  async update() {
    const shown = this.entry;
    if (!shown) return;
    const { state, entry } = await fateOf(shown.id);
    if (shown !== this.entry) return;
    if (state === "waiting") {
      const text = stalled
        ? "Not saved yet. It will be sent when you are back online."
        : "Sending…";
      const why = entry.signedOut ? "Not saved yet." : text;
      if (this.progress.textContent !== why) this.progress.textContent = why;
    } else if (state === "saved") {
      this.showSaved(shown);
    } else {
      this.hide();
      if (state === "refused") this.onRefused(entry);
      else this.onUndone(shown);
    }
  }

  showSaved(entry) {
    if (this.stopFollowing) return;
    this.eyebrow.textContent = `Saved · ${timeOf(entry)}`;
    this.progress.remove();
    this.stopFollowing = follow(`/l/${entry.league}/games/${entry.id}/logged/`, (page) => {
      const news = page.getElementById("outcome");
      byId("undo-game").hidden = Boolean(news.querySelector(".voided"));
      if (news.textContent !== byId("outcome").textContent)
        byId("outcome").replaceChildren(...news.childNodes);
    });
  }
}
