// Takes a newer copy of the log page into its chips. That needs a signal, so it is loaded only then.

import { byId } from "../spoofleague/dom.js";
import { boxesIn, isGuest, offerGuests, playerOf } from "./seating.js";

/** New players go at the end, where they move nobody. */
export function takeIn(page, seating, mayMove) {
  const end = byId(byId("chips").matches(".crowd") ? "absent" : "present");
  for (const fresh of boxesIn(page)) {
    const player = playerOf(fresh);
    const box = seating.boxFor(player) ?? seating.addChip(player.id, player.name, end);
    takeStanding(box.parentNode, fresh.parentNode);
    if (!mayMove) continue;
    if (fresh.closest("#present")) seating.bringForward([player], 0);
    for (const control of seating.form.querySelectorAll(
      `.roster [value="${box.value}"], #verdicts [value="${box.value}"]`,
    )) {
      control
        .closest(".chip")
        .lastElementChild.replaceWith(fresh.nextElementSibling.cloneNode(true));
    }
  }
  if (byId("guests").children.length !== seating.form.querySelectorAll(".chip.new").length)
    offerGuests(seating.onChange);
  seating.type();
}

/** Once a player is in the league, it is the server that knows whether they are a guest. */
function takeStanding(chip, fresh) {
  chip.classList.remove("new");
  if (!isGuest(fresh)) delete chip.dataset.guest;
  else chip.dataset.guest = Math.max(chip.dataset.guest ?? 0, fresh.dataset.guest);
}
