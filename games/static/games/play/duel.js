// The practice duel. It lives and dies in this page: nothing is sent or stored.
import { byId, element } from "../../spoofleague/dom.js";
import { callWord, showPad } from "./pad.js";
import { closeFist } from "./strategy.js";

const [rules, prompt, pad, next] = ["duel-rules", "duel-prompt", "duel-pad", "duel-next"].map(byId);

/** `hand` is a number of coins, or null for a closed fist. */
function showSide(side, hand, call = null) {
  const fist = byId(`${side}-fist`);
  fist.classList.toggle("closed", hand === null);
  fist.setAttribute("aria-label", hand === null ? "A closed fist" : `Holding ${hand}`);
  const coins = Array.from({ length: hand }, () => element("span", { className: "coin" }));
  fist.replaceChildren(...(hand ? coins : [hand === null ? "?" : "Empty"]));
  byId(`${side}-call`).textContent = call === null ? "" : `Called ${callWord(call)}`;
}

function ask(question, keys) {
  const playing = prompt.parentNode.contains(document.activeElement);
  prompt.textContent = question;
  pad.hidden = !keys;
  next.hidden = Boolean(keys);
  if (keys) showPad(pad, keys);
  if (playing) prompt.focus({ preventScroll: true });
}

function playRound(youFirst) {
  const coins = Number(rules.elements.coins.value);
  const computer = closeFist(coins);
  showSide("your", null);
  showSide("its", null);
  ask("Its fist is closed. How many do you hide?", { highest: coins, label: String, press: call });

  function call(hand) {
    const heard = youFirst ? null : computer.opening;
    showSide("your", hand);
    showSide("its", null, heard);
    ask(youFirst ? "You call first. What is the total?" : `It calls ${heard}. What do you call?`, {
      highest: 2 * coins,
      off: (number) => number === heard,
      press: (yours) => openFists(hand, yours, heard ?? computer.reply(yours)),
    });
  }

  function openFists(hand, yours, its) {
    const total = hand + computer.hand;
    showSide("your", hand, yours);
    showSide("its", computer.hand, its);
    const out = { [yours]: "your", [its]: "its" }[total];
    if (out) byId(`${out}-wins`).textContent++;
    const verdict = { your: "You're out: you win!", its: "It is out, and you're stuck." }[out];
    ask(`The total is ${total}. ${verdict ?? "Nobody was right. The first call changes sides."}`);
    next.textContent = out ? "Play again" : "Next round";
    next.onclick = out ? playDuel : () => playRound(!youFirst);
  }
}

function playDuel() {
  playRound(rules.elements.seat.value === "first");
}

rules.addEventListener("change", playDuel);
byId("duel").hidden = false;
playDuel();
