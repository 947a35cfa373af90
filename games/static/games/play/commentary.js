// What the referee says. A sentence is a list of text and of whatever `name(id)` gives.

const OPENING = {
  grade: "The highest rank at the table.",
  age: "The oldest of the highest rank.",
  tie: "Picked at random, as rank and age don't decide.",
  lot: "Picked at random.",
  picked: "Picked by the players.",
};
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });
const ordinal = (n) => n + ({ one: "st", two: "nd", few: "rd" }[ordinals.select(n)] ?? "th");

export function headline({ over, table, state }, name) {
  if (!over) return [name(table.callers[0]), " calls first"];
  return [name(table.decided), state.rules.kind === "prize" ? " wins the prize" : " is stuck"];
}

export function why({ over, table, state, last }) {
  if (over)
    return state.rounds.length === 1 ? "In one round." : `After ${state.rounds.length} rounds.`;
  if (!last) return OPENING[state.opener.why];
  if (state.rules.calling_order === "pub") return "The first call moves on, clockwise.";
  const calledLast = last.before.callers[last.before.callers.length - 1] === table.callers[0];
  return calledLast
    ? "The last caller opens the next round."
    : "The latest caller who is still in.";
}

/** What happened in the round just played. */
export function news({ last, table, over, state }, name) {
  if (!last) return ["Fists in!"];
  const { out, gloated, total } = last.round;
  if (gloated) return [name(gloated), " gloated, and is back in."];
  const opened = total === undefined ? "" : `The total was ${total}. `;
  if (!out) return [opened, "Nobody was right."];
  if (over && state.rules.kind === "prize") return [opened, name(out), " called it!"];
  if (over || table.heat === last.before.heat) return [opened, name(out), " is out!"];
  return [
    opened,
    name(out),
    " is through, and ",
    name(table.knockedOut[table.heat - 2]),
    " is knocked out.",
  ];
}

export function standing({ table, state }, id) {
  if (id === table.decided) return state.rules.kind === "prize" ? "Winner" : "Stuck";
  if (table.knockedOut.includes(id)) return `Lost heat ${table.knockedOut.indexOf(id) + 1}`;
  if (table.safe.includes(id)) return `Out ${ordinal(table.safe.indexOf(id) + 1)}`;
  return `Calls ${ordinal(table.callers.indexOf(id) + 1)}`;
}

export function houseRules({ coins, left_handed, no_gloating }) {
  const rules = [
    `Hide 0 to ${coins}`,
    left_handed && "Left hands only",
    no_gloating && "No gloating",
  ];
  return rules.filter(Boolean).join(" · ");
}
