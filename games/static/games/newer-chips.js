// Takes a newer copy of the log page into its chips. That needs a signal, so it is loaded only then.

import { byId } from "../spoofleague/dom.js";
import { lastTable } from "../spoofleague/queue.js";
import { boxesIn, isGuest, playerOf } from "./seating.js";

/** New players go at the end, where they move nobody. */
export function takeIn(page, seating) {
  const end = byId(byId("chips").matches(".crowd") ? "absent" : "present");
  for (const fresh of boxesIn(page)) {
    const player = playerOf(fresh);
    const box = seating.find(player) ?? seating.addChip(player.id, player.name, end);
    takeStanding(box.parentNode, fresh.parentNode);
    if (!fresh.parentNode.querySelector(".crown")) hideCrown(seating.form, box.value);
  }
  seating.type();
}

/** New names, a new king, and who has gone. That may move chips. */
export function takeNames(page, seating) {
  const staying = [];
  for (const fresh of boxesIn(page)) {
    const box = seating.find(playerOf(fresh));
    staying.push(box);
    for (const chip of chipsOf(seating.form, box.value))
      chip.lastElementChild.replaceWith(fresh.nextElementSibling.cloneNode(true));
  }
  const { newest } = page.getElementById("chips").dataset;
  for (const box of boxesIn(seating.form)) {
    const isKnown = box.value > 0 && Number(box.value) <= newest;
    if (isKnown && !box.checked && !staying.includes(box))
      for (const chip of chipsOf(seating.form, box.value)) chip.remove();
  }
}

/** Between two tables, when no finger is on its way to a name. */
export function rearrange(page, seating) {
  takeNames(page, seating);
  seating.bringForward(boxesIn(page.getElementById("present")).map(playerOf), 0);
}

function chipsOf(form, id) {
  const controls = form.querySelectorAll(`.roster [value="${id}"], #verdicts [value="${id}"]`);
  return [...controls].map((control) => control.closest(".chip"));
}

/** It keeps its room, so that no name moves. */
function hideCrown(form, id) {
  for (const chip of chipsOf(form, id))
    chip.querySelector(".crown")?.setAttribute("visibility", "hidden");
}

/** The last table may have been corrected since this page was made. */
export function takeTable(page, seating) {
  const fresh = page.getElementById("game");
  const last = lastTable(document.body.dataset.league);
  if (last && last.id !== fresh.dataset.tableOf) return;
  seating.form.elements.kind.value = fresh.elements.kind.value;
  seating.seat(
    boxesIn(fresh)
      .filter((box) => box.checked)
      .map(playerOf),
    0,
  );
}

/** It is the server that knows who is a guest, but for a tick that it has not been sent yet. */
function takeStanding(chip, fresh) {
  if (chip.matches(".new")) return;
  if (!isGuest(fresh)) delete chip.dataset.guest;
  else chip.dataset.guest = Math.max(chip.dataset.guest ?? 0, fresh.dataset.guest);
}
