// A fixture is one table of a championship, as telling.py describes it:
//   { championship, table, title, rule, prompt, kind, through, players: [{ id, name }], order }

import { recall, remember } from "../../spoofleague/dom.js";
import { entries, newId, saveGame } from "../../spoofleague/queue.js";

const { league, leagueName } = document.body.dataset;
const FOR_THE_REFEREE = `fixture ${league}`;

export const isSameTable = (one, other) =>
  one?.championship === other.championship && one.table === other.table;

/** This phone's results for a table that the server has not taken, oldest first. */
export const unsentFor = async (fixture) =>
  (await entries()).filter(
    (entry) => entry.league === league && isSameTable(entry.result, fixture),
  );

/** Put a result in the queue. It can replace only the one that this phone knew of. */
export async function saveResult(fixture, order) {
  const { championship, table, title, players } = fixture;
  const unsent = await unsentFor(fixture);
  const replaces = unsent.findLast((entry) => !entry.refusal)?.result.order ?? fixture.order;
  const entry = {
    id: newId(),
    league,
    leagueName,
    label: title,
    names: order.map((id) => players.find((player) => player.id === id).name),
    queuedAt: Date.now(),
    result: { championship, table, order, replaces },
  };
  await saveGame(entry, unsent.find((each) => each.refusal)?.id);
}

/** False if this browser keeps nothing. */
export function handToReferee(fixture) {
  if (!remember(FOR_THE_REFEREE, fixture)) return false;
  location.assign(`/l/${league}/referee/#championship`);
  return true;
}

export const handedOver = () =>
  location.hash === "#championship" ? recall(FOR_THE_REFEREE) : null;

export function backFromReferee() {
  remember(FOR_THE_REFEREE, null);
  location.replace(`/l/${league}/`);
}
