// The referee screen. Every tap is kept on the phone, and the finished game joins the usual queue.
import { discard, newId, queue, saveGame } from "../../spoofleague/queue.js";
import { keepAwake } from "./awake.js";
import { headline } from "./commentary.js";
import { Scorecard } from "./scorecard.js";
import { Seats } from "./seats.js";
import { showTable } from "./table.js";

const byId = (id) => document.getElementById(id);
const { league } = document.body.dataset;
const KEY = `referee ${league}`;
const SETTLE = 400; // the second half of a double tap must not land on the round that follows
const [stakes, detailed, problem] = ["stakes", "detailed", "problem"].map(byId);

let card = null;
let saving = false;
let waitingFor = null; // the id of the saved game, until it reaches the server

const seats = new Seats(byId("seating"), {
  onChange: keep,
  onStart: (...table) => move(Scorecard.begin(newId(), ...table)),
});
const seatOf = (id) => card.state.seats.find((seat) => seat.id === id);
const stakesTyped = () => Object.fromEntries(new FormData(stakes));

function keep() {
  const kept = {
    game: card?.state,
    seats: seats.seats,
    detailed: detailed.checked,
    stakes: stakesTyped(),
  };
  try {
    localStorage.setItem(KEY, JSON.stringify(kept));
  } catch {
    byId("unkept").hidden = false;
  }
}

function recall() {
  card = null;
  try {
    const kept = JSON.parse(localStorage.getItem(KEY));
    seats.restore(kept.seats);
    detailed.checked = kept.detailed;
    for (const field of stakes.elements) field.value = kept.stakes[field.name] ?? "";
    if (kept.game) {
      card = new Scorecard(kept.game);
      seats.rules = kept.game.rules; // for "Same table again"
    }
  } catch {
    seats.show(); // nothing is kept, or nothing that can be read
  }
  show();
}

function showStage(id) {
  const current = document.querySelector(
    "#seating:not([hidden]), #playing:not([hidden]), #saved:not([hidden])",
  );
  for (const stage of ["seating", "playing", "saved"]) byId(stage).hidden = stage !== id;
  if (!current || current.id === id) return;
  scrollTo(0, 0);
  byId(id).querySelector("h1").focus({ preventScroll: true });
  settle();
}

function settle() {
  document.body.classList.add("settling");
  setTimeout(() => document.body.classList.remove("settling"), SETTLE);
}

function show() {
  showStage(card ? "playing" : "seating");
  keepAwake(Boolean(card));
  if (card)
    showTable(card, { name: (id) => seats.nameOf(seatOf(id)), detailed: detailed.checked, move });
}

function move(next) {
  if (saving) return;
  if (card && next && next.state.rounds.length !== card.state.rounds.length) settle();
  card = next;
  problem.hidden = true;
  keep();
  show();
}

function showSaved(id, sent) {
  waitingFor = sent ? null : id;
  byId("saved-state").textContent = sent ? "In the book" : "Kept on this phone";
  byId("saved-detail").textContent = sent ? "" : "It will be sent as soon as there is a way.";
  Object.assign(byId("saved-link"), { hidden: !sent, href: `/l/${league}/games/${id}/` });
}

function showProblem(text) {
  Object.assign(problem, { hidden: false, textContent: `Not saved. ${text}` });
  problem.scrollIntoView({ block: "center" });
}

async function save() {
  const { amount, ...typed } = stakesTyped();
  const game = { ...card.game, ...typed, amount: amount || null };
  const title = headline(card, (id) => seats.nameOf(seatOf(id)));
  const label = headline(card, (id) => seatOf(id).name).join("");
  const { at, clock } = card.state.ended;
  // The queue takes the time, and the clock that told it, from an entry that it is given.
  const { state, entry } = await saveGame(game, label, {
    timedByPhone: true,
    game: { played_at: at },
    clock,
  });
  if (state === "refused") {
    await discard(entry); // the game stays here, where its rounds can still be changed
    return showProblem(entry.refusal);
  }
  card = null;
  stakes.elements.note.value = "";
  keep();
  keepAwake(false);
  byId("saved")
    .querySelector("h1")
    .replaceChildren(...title);
  showSaved(game.id, state === "sent");
  showStage("saved");
}

stakes.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (saving || !card?.over) return;
  saving = true;
  byId("save").textContent = "Saving…";
  await save().catch(() =>
    showProblem("This browser would not keep the game. Log its result instead."),
  );
  byId("save").textContent = "Save the game";
  saving = false;
});
stakes.addEventListener("input", keep);
detailed.addEventListener("change", () =>
  move(detailed.checked ? card : card.changed({ calls: [] })),
);
byId("again").addEventListener("click", () => move(null));
byId("abandon").addEventListener("click", () => {
  if (!card.canUndo) return move(null);
  const dialog = byId("abandoning");
  dialog.returnValue = "";
  dialog.onclose = () => dialog.returnValue === "yes" && move(null);
  dialog.showModal();
});
queue.addEventListener("change", ({ detail }) => {
  if (waitingFor && detail.sent === waitingFor) showSaved(waitingFor, true);
});

// Another tab, or the page before Back, may have moved the game on.
addEventListener("storage", ({ key }) => key === KEY && !saving && recall());
addEventListener("pageshow", ({ persisted }) => persisted && recall());
recall();
