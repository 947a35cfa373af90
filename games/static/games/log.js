// The log screen. With JavaScript a game goes through the phone's queue, signal or no signal.

import { element } from "../spoofleague/dom.js";
import { discard, entries, newId, queue, saveGame } from "../spoofleague/queue.js";
import { Seating } from "./seating.js";

const byId = (id) => document.getElementById(id);
const [form, kept, problem, repeat] = ["game", "kept", "problem", "repeat"].map(byId);
const { league, stale } = document.body.dataset;
const seating = new Seating(form);
const fields = form.elements;
let mending = null; // the refused game that this form will replace
let waiting = null; // the game that the confirmation is about
let busy = false;

function readGame(decided) {
  const ids = (name) => seating.values(name).map(Number);
  const kind = fields.kind.value;
  return {
    id: newId(),
    kind,
    players: ids("players"),
    [kind === "prize" ? "winner" : "loser"]: Number(decided),
    newcomers: seating.values("newcomers"),
    out_order: ids("out_order"),
    stake: fields.stake.value,
    amount: fields.amount.value || null,
    note: fields.note.value,
    played_at: fields.played_at.value || undefined,
  };
}

/** Set the table as it was for a game in the queue, whose newcomers are numbered its own way. */
function seatAsIn({ game }) {
  const here = (id) => (id < 0 ? seating.idFor(game.newcomers[-1 - id]) : String(id));
  seating.seat(game.players.map(here));
  return here;
}

function showProblem(text) {
  problem.replaceChildren(element("strong", {}, "Not logged. "), text);
  problem.hidden = false;
  const blamed = text
    .toLowerCase()
    .match(/^[a-z ]+(?=:)/)?.[0]
    .replaceAll(" ", "_");
  const field = form.querySelector(`#id_${blamed}`);
  byId("extras").open = Boolean(field) || blamed === "out_order";
  (field?.closest(".field") ?? form.querySelector("fieldset")).before(problem);
  problem.scrollIntoView({ block: "center" });
}

/** The tray leaves out the game that is open here. */
function setMending(entry) {
  mending = entry;
  problem.hidden = true;
  document.body.dataset.mending = entry?.id ?? "";
  queue.dispatchEvent(new CustomEvent("change", { detail: {} }));
}

function mend(entry) {
  setMending(entry);
  const { game, timedByPhone } = entry;
  seating.setOrder((game.out_order ?? []).map(seatAsIn(entry)));
  for (const name of ["kind", "stake", "amount", "note"]) fields[name].value = game[name] ?? "";
  fields.played_at.value = timedByPhone ? "" : game.played_at.slice(0, 16);
  showProblem(entry.refusal);
}

function showWaiting(entry) {
  waiting = entry;
  form.hidden = Boolean(entry);
  kept.hidden = !entry;
  if (!entry) return;
  const heading = kept.querySelector("h1");
  heading.textContent = entry.label;
  heading.focus();
  // The second half of a double tap must not land on Undo.
  const buttons = kept.querySelectorAll("button");
  for (const button of buttons) button.disabled = true;
  setTimeout(() => buttons.forEach((button) => void button.removeAttribute("disabled")), 500);
}

const confirmation = (id) => location.assign(`/l/${league}/games/${id}/logged/`);
// Kept in this history entry, so that the form is known for sent after Back or a refresh.
const markSent = (sent) => history.replaceState({ sent }, "");
const labelFor = (decided) =>
  `${seating.nameOf(decided)} ${fields.kind.value === "prize" ? "wins the prize" : "is stuck"}`;
const table = () =>
  seating
    .values("players")
    .map((id) => seating.nameOf(id))
    .sort()
    .join();

async function log(decided, instead = mending) {
  busy = true;
  const game = readGame(decided);
  const sent = { label: labelFor(decided), table: table() };
  markSent(sent);
  let outcome;
  try {
    outcome = await saveGame(game, sent.label, instead);
  } catch {
    // This browser keeps nothing, so post the form as if there were no JavaScript.
    fields.id.value = game.id;
    form.append(element("input", { type: "hidden", name: "decided", value: decided }));
    return form.submit();
  }
  markSent({ ...sent, entry: outcome.entry });
  if (outcome.state === "sent") return confirmation(game.id);
  busy = false;
  setMending(null);
  if (outcome.state === "waiting") return showWaiting(outcome.entry);
  markSent(false);
  mend(outcome.entry);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (busy || event.submitter?.name !== "decided") return;
  const decided = event.submitter.value;
  seating.seatTypedName();
  const sent = history.state?.sent;
  if (sent?.table === table()) askAboutRepeat(sent, decided);
  else log(decided);
});

/** The same table from a form already sent: a slip of the thumb, a rematch, or the wrong name. */
function askAboutRepeat({ label, entry }, decided) {
  byId("repeat-game").textContent = `${label}.`;
  const replace = repeat.querySelector("[value=replace]");
  replace.textContent = `No, I meant: ${labelFor(decided)}`;
  replace.hidden = !entry || label === labelFor(decided);
  repeat.returnValue = "";
  repeat.onclose = () => {
    if (repeat.returnValue === "yes") log(decided);
    // The new game keeps the old one's time, but not its place in the queue: that holds the undo.
    if (repeat.returnValue === "replace")
      discard(entry).then(() => log(decided, { ...entry, id: null }));
  };
  repeat.showModal();
}

function startAgain() {
  markSent(false);
  fields.note.value = fields.played_at.value = "";
  seating.setOrder([]);
  showWaiting(null);
}

byId("extras")
  .querySelector("summary")
  .addEventListener("click", () => {
    setTimeout(() => byId("extras").open && byId("extras").scrollIntoView());
  });
byId("again").addEventListener("click", startAgain);
byId("undo").addEventListener("click", () => discard(waiting).then(startAgain));
byId("clear").addEventListener("click", (event) => {
  event.preventDefault();
  markSent(false);
  setMending(null); // a new table is another game: the refused one stays in the queue
  seating.seat([]);
});
queue.addEventListener("change", ({ detail }) => {
  if (waiting && detail.sent === waiting.id) confirmation(waiting.id);
});
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  busy = false;
  showWaiting(null);
});

const queued = (await entries().catch(() => [])).filter((e) => e.league === league && !e.undone);
const asked = queued.find(({ id }) => id === new URLSearchParams(location.search).get("mend"));
const unsent = queued.filter((entry) => !entry.refusal);
if (asked?.refusal) mend(asked);
else if (stale || !("chosen" in form.dataset)) unsent.forEach(seatAsIn);
