// Entering a table's result by tapping names. The taps are kept, as a game can outlast the page.

import { byId, element, listOf, recall, remember } from "../../spoofleague/dom.js";
import { catchUp, keepPages } from "../../spoofleague/follow.js";
import { queue } from "../../spoofleague/queue.js";
import { handToReferee, isSameTable, saveResult, unsentFor } from "./fixture.js";

const DRAFT = `result ${document.body.dataset.league}`;
const [dialog, save, says, news] = ["result", "result-save", "result-says", "result-news"].map(
  byId,
);
const buttons = () => [...document.querySelectorAll("[data-fixture]")];
const fixtureOf = (button) => JSON.parse(button.dataset.fixture);
const buttonFor = (table) => buttons().find((button) => isSameTable(fixtureOf(button), table));

let fixture;
let tapped = [];

/** The last name needs no tap. */
function order() {
  const rest = fixture.players.map(({ id }) => id).filter((id) => !tapped.includes(id));
  return rest.length === 1 ? [...tapped, ...rest] : tapped;
}

const named = (ids) => listOf(ids.map((id) => fixture.players.find((p) => p.id === id)?.name));

function outcome(ids) {
  if (fixture.kind === "prize") return ["The champion is ", ...named(ids.slice(0, 1)), "."];
  if (!fixture.through) return [...named(ids.slice(-1)), " takes the wooden spoon."];
  const through = named(ids.slice(0, fixture.through));
  return ["Through: ", ...through, ". Stuck: ", ...named(ids.slice(-1)), "."];
}

function show() {
  const ids = order();
  for (const chip of byId("result-names").children) {
    const place = ids.indexOf(Number(chip.value)) + 1;
    chip.setAttribute("aria-pressed", place > 0);
    if (place) chip.dataset.place = place;
    else delete chip.dataset.place;
  }
  save.disabled = ids.length < fixture.players.length;
  if (save.disabled) says.replaceChildren(fixture.rule, " Tap a name again to take it back.");
  else says.replaceChildren(...outcome(ids));
}

function choose(ids) {
  tapped = ids;
  remember(DRAFT, { championship: fixture.championship, table: fixture.table, tapped });
  show();
}

function tap(id) {
  if (tapped.includes(id)) choose(tapped.filter((other) => other !== id));
  else if (save.disabled) choose([...tapped, id]);
}

function showNames() {
  const chipFor = ({ id, name }) =>
    element("button", { className: "chip", value: id, onclick: () => tap(id) }, ...listOf([name]));
  byId("result-names").replaceChildren(...fixture.players.map(chipFor));
  tapped = tapped.filter((id) => fixture.players.some((player) => player.id === id));
  show();
}

/** It starts from the taps that were left, or else from a result that is still on this phone. */
async function open(button) {
  const [unsent, draft] = [await unsentFor(fixtureOf(button)), recall(DRAFT)];
  fixture = fixtureOf(button);
  tapped = isSameTable(draft, fixture) ? draft.tapped : (unsent?.result.order ?? []);
  byId("result-title").textContent = fixture.title;
  byId("result-prompt").textContent = fixture.prompt;
  byId("result-referee").hidden = Boolean(fixture.order);
  news.hidden = !fixture.order;
  news.replaceChildren("Saving replaces this result: ", ...named(fixture.order ?? []), ".");
  showNames();
  if (!dialog.open) dialog.showModal();
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-fixture]");
  if (!button) return;
  event.preventDefault();
  open(button);
});

/** The tray's Fix names a table after the #. */
async function openFromAddress() {
  const asked = location.hash;
  const find = () => buttons().find((button) => `#${fixtureOf(button).table}` === asked);
  if (!/^#\d+$/.test(asked)) return;
  history.replaceState(history.state, "", location.pathname);
  await catchUp();
  if (find()) open(find());
}

save.onclick = async () => {
  save.disabled = true;
  try {
    await saveResult(fixture, order());
  } catch {
    // A browser that keeps nothing can still send the plain form.
    return location.assign(buttonFor(fixture).href);
  }
  remember(DRAFT, null);
  dialog.close();
  scrollTo(0, 0); // to the tray, which says how the sending goes
};
byId("result-again").onclick = () => choose([]);
byId("result-close").onclick = () => dialog.close();
byId("result-referee").onclick = () => {
  if (handToReferee(fixture)) dialog.close();
  else says.replaceChildren("This browser keeps nothing, so the referee can't take this game.");
};

async function markUnsent() {
  for (const button of buttons()) {
    const unsent = await unsentFor(fixtureOf(button));
    button.dataset.words ??= button.textContent;
    const words = unsent && !unsent.refusal ? "Not sent yet. Change it" : button.dataset.words;
    if (button.textContent !== words) button.textContent = words;
  }
}

/** An open dialog takes in who came or went, but no other result: saving would replace it unseen. */
function followTheTable() {
  const fresh = buttonFor(fixture) && fixtureOf(buttonFor(fixture));
  if (!fresh || String(fresh.order) !== String(fixture.order)) {
    news.hidden = false;
    news.textContent = "This table has just had a result. Close this to see it.";
  } else if (JSON.stringify(fresh) !== JSON.stringify(fixture)) {
    fixture = fresh;
    showNames();
  }
}

const seating = () => buttons().map((button) => JSON.stringify(fixtureOf(button).players));
let keptSeating = seating();

document.addEventListener("followed", () => {
  markUnsent();
  if (dialog.open) followTheTable();
  // A new table must be in the pages that open with no signal.
  if (seating().some((table) => !keptSeating.includes(table))) keepPages();
  keptSeating = seating();
});
queue.addEventListener("change", markUnsent);
addEventListener("hashchange", openFromAddress);
openFromAddress();
