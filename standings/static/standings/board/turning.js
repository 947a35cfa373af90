// The panels take turns. The timer is not touched by an update, which only marks them again.

import { bringIn } from "./motion.js";

const TURN = 10_000;
const DANGER_TURN = 20_000;

const root = document.documentElement;
const all = (selector) => [...document.querySelectorAll(selector)];
const panels = () => all(".panel");
const panelsOf = (kind) => panels().filter((panel) => panel.dataset.panel === kind);

// By kind and page, since panels come and go around it.
let up = { kind: undefined, page: 0, place: 0 };
let timer;

/** If the one that was up has gone, it is the one that now stands in its place. */
const panelUp = () => panelsOf(up.kind)[up.page] ?? panels()[up.place] ?? panels()[0];

function choose(panel) {
  const kind = panel?.dataset.panel;
  up = { kind, page: panelsOf(kind).indexOf(panel), place: panels().indexOf(panel) };
}

export function hidePanel() {
  for (const marked of all(".panel, [data-shows]")) {
    marked.removeAttribute("data-up");
    marked.removeAttribute("aria-current");
  }
}

export function showPanel() {
  choose(panelUp());
  hidePanel();
  panelUp()?.toggleAttribute("data-up", true);
  document.querySelector(`[data-shows="${up.kind}"]`)?.setAttribute("aria-current", "true");
  root.toggleAttribute("data-turns", panels().length > 1);
  if (!timer) wait();
}

function wait() {
  clearTimeout(timer);
  timer = setTimeout(turn, up.kind === "danger" ? DANGER_TURN : TURN);
}

function turnTo(panel) {
  if (panel !== panelUp()) bringIn(panel, { opacity: 0, transform: "translateX(3%)" });
  choose(panel);
  showPanel();
  wait();
}

/** The first, if the one that is up is their last or not among them. */
const nextOf = (some) => some[some.indexOf(panelUp()) + 1] ?? some[0];

function turn() {
  // A phone has all the panels in one column, and no controls.
  const hasControls = document.getElementById("pause")?.offsetParent;
  if (hasControls && !root.hasAttribute("data-paused")) turnTo(nextOf(panels()));
  else wait();
}

document.addEventListener("click", ({ target }) => {
  const tab = target.closest("[data-shows]");
  if (tab) turnTo(nextOf(panelsOf(tab.dataset.shows)));
  if (target.closest("#pause")) {
    root.toggleAttribute("data-paused");
    wait();
  }
});
