// Who opens a game. Players carry `grade` and `age_order` (see games/play/seniority.py), never a date.
import { drawLots } from "./chance.js";

/** Gives {id, why}, where `why` is "grade", "age", "tie" (a lot among equals) or "lot". */
export function pickFirstCaller(callingOrder, players, draw = drawLots) {
  if (callingOrder === "pub") return { id: draw(players).id, why: "lot" };

  const rank = (player) => player.grade ?? -Infinity;
  const highest = Math.max(...players.map(rank));
  const seniors = players.filter((player) => rank(player) === highest);
  if (seniors.length === 1) return { id: seniors[0].id, why: "grade" };

  // Anyone whose age is unknown might be the eldest; anyone known to be younger cannot be.
  const eldest = Math.min(...seniors.map((player) => player.age_order ?? Infinity));
  const contenders = seniors.filter((player) => (player.age_order ?? eldest) === eldest);
  if (contenders.length === 1) return { id: contenders[0].id, why: "age" };
  return { id: draw(contenders).id, why: "tie" };
}
