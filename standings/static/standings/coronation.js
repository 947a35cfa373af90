// The first time that this phone shows a crown or a champion, it is an event. Nothing is covered or moved.

import { byId, element, recall, remember } from "../spoofleague/dom.js";

const COINS = 30;
const root = document.documentElement;

function rainCoins() {
  if (!matchMedia("(prefers-reduced-motion: no-preference)").matches) return;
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

/** Never, where the phone keeps nothing: it would be an event on every visit. */
function isNew(honour, holder) {
  const key = `${honour} ${document.body.dataset.league}`;
  const isSeen = !document.hidden && !("stale" in root.dataset);
  return holder && isSeen && recall(key) !== holder && remember(key, holder);
}

function celebrateIfNew() {
  const newKing = isNew("crown", byId("reign")?.dataset.crown);
  const newChampion = isNew(
    "champion",
    document.querySelector("[data-champion]")?.dataset.champion,
  );
  if (newKing) document.body.classList.add("coronation-day");
  if (newKing || newChampion) rainCoins();
}

celebrateIfNew();
document.addEventListener("followed", celebrateIfNew);
new MutationObserver(celebrateIfNew).observe(root, { attributeFilter: ["data-stale"] });
