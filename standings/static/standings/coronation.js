// The first time that this phone shows a crown, it is an event. Nothing is covered or moved.

import { byId, element, recall, remember } from "../spoofleague/dom.js";

const SEEN = `crown ${document.body.dataset.league}`;
const COINS = 30;

function rainCoins() {
  const rain = element("div", { className: "rain" });
  for (let n = 0; n < COINS; n++) {
    const coin = element("span", { className: "coin" });
    coin.style.left = `${(100 * n) / COINS}%`;
    coin.style.animationDelay = `${Math.random() * 1.5}s`;
    coin.onanimationend = () => coin.remove();
    rain.append(coin);
  }
  document.body.append(rain);
}

function celebrateIfNew() {
  const crown = byId("reign")?.dataset.crown;
  if (!crown || document.hidden || recall(SEEN) === crown) return;
  if (!remember(SEEN, crown)) return; // or it would be an event on every visit
  document.body.classList.add("coronation-day");
  if (matchMedia("(prefers-reduced-motion: no-preference)").matches) rainCoins();
}

celebrateIfNew();
document.addEventListener("followed", celebrateIfNew);
document.addEventListener("visibilitychange", celebrateIfNew);
