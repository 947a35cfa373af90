// Entering a table's result by tapping names. The taps are kept, as a game can outlast the page.

import { byId, element, listOf, recall, remember } from "../../spoofleague/dom.js";
import { keepPages } from "../../spoofleague/follow.js";
import { queue } from "../../spoofleague/queue.js";
import { handToReferee, isSameTable, saveResult, unsentFor } from "./fixture.js";

const DRAFT = `result ${document.body.dataset.league}`;
const [dialog, save, says] = ["result", "result-save", "result-says"].map(byId);
const buttons = () => [...document.querySelectorAll("[data-fixture]")];
const fixtureOf = (button) => JSON.parse(button.dataset.fixture);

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
  if (!save.disabled) says.replaceChildren(...outcome(ids));
  else if (fixture.order) says.replaceChildren("Until now: ", ...named(fixture.order), ".");
  else says.replaceChildren(fixture.rule, " Tap a name again to take it back.");
}

function tap(id) {
  if (tapped.includes(id)) tapped = tapped.filter((other) => other !== id);
  else if (save.disabled) tapped = [...tapped, id];
  remember(DRAFT, { championship: fixture.championship, table: fixture.table, tapped });
  show();
}

function showNames() {
  const chipFor = ({ id, name }) =>
    element("button", { className: "chip", value: id, onclick: () => tap(id) }, ...listOf([name]));
  byId("result-names").replaceChildren(...fixture.players.map(chipFor));
  tapped = tapped.filter((id) => fixture.players.some((player) => player.id === id));
  show();
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-fixture]");
  if (!button) return;
  event.preventDefault();
  fixture = fixtureOf(button);
  const draft = recall(DRAFT);
  tapped = isSameTable(draft, fixture) ? draft.tapped : [];
  byId("result-title").textContent = fixture.title;
  byId("result-prompt").textContent = fixture.prompt;
  byId("result-referee").hidden = Boolean(fixture.order);
  showNames();
  dialog.showModal();
});

save.onclick = async () => {
  save.disabled = true;
  try {
    await saveResult(fixture, order());
  } catch {
    // A browser that keeps nothing can still send the plain form.
    return location.assign(buttons().find((each) => isSameTable(fixtureOf(each), fixture)).href);
  }
  remember(DRAFT, null);
  dialog.close();
  scrollTo(0, 0); // to the tray, which says how the sending goes
};
byId("result-close").onclick = () => dialog.close();
byId("result-referee").onclick = () => {
  if (handToReferee(fixture)) dialog.close();
  else says.replaceChildren("This browser keeps nothing, so the referee can't take this game.");
};

async function markUnsent() {
  for (const button of buttons()) {
    const isWaiting = (await unsentFor(fixtureOf(button))).some((entry) => !entry.refusal);
    button.dataset.words ??= button.textContent;
    const words = isWaiting ? "Not sent yet. Change it" : button.dataset.words;
    if (button.textContent !== words) button.textContent = words;
  }
}

// An open dialog takes in a late arrival or a withdrawal, but not another phone's result: saving
// would then replace that unseen.
document.addEventListener("followed", () => {
  markUnsent();
  if (buttons().length) keepPages(); // so that this round opens with no signal
  if (!dialog.open) return;
  const { players } =
    buttons()
      .map(fixtureOf)
      .find((each) => isSameTable(each, fixture)) ?? fixture;
  if (JSON.stringify(players) === JSON.stringify(fixture.players)) return;
  fixture = { ...fixture, players };
  showNames();
});
queue.addEventListener("change", markUnsent);
