// Announces each game that lands, and each new king, one after another.

import { byId } from "../../spoofleague/dom.js";
import { fit } from "./fitting.js";
import { bringIn } from "./motion.js";

const GAME = 7000;
const GAME_IN_A_RUSH = 4000;
const CROWNING = 20_000;

const find = (key) => document.querySelector(`[data-news="${key}"]`);
const games = () => [...document.querySelectorAll("[data-logged]")].map((game) => game.dataset);
/** "WEEK PLAYER", or empty with no king. It is undefined while a championship has the stage. */
const crownOnShow = () => document.querySelector("[data-crown]")?.dataset.crown;
const weekOf = (crown) => crown.split(" ")[0];

const seen = new Map(games().map(({ news, logged }) => [news, logged]));
const waiting = [];
let crown = crownOnShow();
let up;
let timer;

function noteGames(now) {
  const isOld = (logged) => now - logged > byId("news")?.dataset.lasts;
  for (const [news, logged] of seen) if (isOld(logged)) seen.delete(news);
  for (const { news, logged } of games()) {
    if (seen.has(news) || isOld(logged)) continue;
    seen.set(news, logged);
    waiting.push(news);
  }
}

/** A crown that falls back to an earlier week's king is no news. */
function noteCrown() {
  const [before, after] = [crown, crownOnShow()];
  crown = after ?? before;
  if (before === undefined || !after || after === before) return;
  if (weekOf(after) >= weekOf(before)) waiting.push(after);
}

function announceNext() {
  clearTimeout(timer);
  hideNews();
  do up = waiting.shift();
  while (up && !find(up)); // it was undone while it waited
  byId("spoken").textContent = "";
  if (!up) return;
  const news = find(up);
  news.toggleAttribute("data-up", true);
  fit(news);
  byId("spoken").textContent = news.textContent;
  bringIn(news.querySelector(".headline"), { opacity: 0, transform: "scale(0.6) rotate(-6deg)" });
  bringIn(news.querySelector(".king-coin"), { transform: "rotateY(720deg) scale(0.2)" }, 1800);
  const gameLasts = waiting.length > 2 ? GAME_IN_A_RUSH : GAME;
  timer = setTimeout(announceNext, up === crown ? CROWNING : gameLasts);
}

export function hideNews() {
  find(up)?.removeAttribute("data-up");
}

/** After an update. `now` is the server's time, in seconds. */
export function takeInNews(now) {
  noteGames(now);
  noteCrown();
  if (find(up)) find(up).toggleAttribute("data-up", true);
  else announceNext();
}
