// The names tapped so far for a table's result, as plain data that outlasts the page:
//   { players: [{ id, name }], tapped: [id], everyName }
// `players` were at the table when they were tapped. The last name needs no tap, unless `everyName`.

const idsOf = (players) => players.map(({ id }) => id);
const missingFrom = (players, all) => all.filter(({ id }) => !idsOf(players).includes(id));

export function orderOf({ players, tapped, everyName }) {
  const rest = idsOf(players).filter((id) => !tapped.includes(id));
  return rest.length === 1 && !everyName ? [...tapped, ...rest] : tapped;
}

/** The winner of a final or else the stuckee, if these taps have said who that is. */
function decidedBy(taps, kind) {
  const order = orderOf(taps);
  return kind === "prize" ? order[0] : order[taps.players.length - 1];
}

/**
 * The taps for the table as it is now, with who has `joined` and `left` since they were made.
 * No place is guessed: if the taps would now name another stuckee or winner, they start again.
 */
export function carryOver(before, { players, kind }) {
  const joined = missingFrom(before.players, players);
  const left = missingFrom(players, before.players);
  const changed = joined.length + left.length > 0;
  const earlier = changed ? orderOf(before) : before.tapped;
  const tapped = earlier.filter((id) => idsOf(players).includes(id));
  const taps = { players, tapped, everyName: changed || before.everyName };
  if (decidedBy(taps, kind) !== decidedBy(before, kind)) taps.tapped = [];
  return { taps, changed, joined, left };
}
