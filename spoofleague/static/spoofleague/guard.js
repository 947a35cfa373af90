// The site's one guard against stray taps. No page or button has another.
// What is settling lets taps pass it by: site.css does that for [data-settling].
{
  const SETTLE = 600; // ms: longer than a slow double tap
  const FINGERTIP = 28; // px: how far apart the halves of a double tap may land
  const OWN_DOING = 250; // ms: a change this soon after a tap or a key was asked for
  const DRUMMING = 300; // ms: taps this close together are one restless finger
  // Links, ticks, toggles and resets save nothing, so they work from the moment they appear.
  const BUTTONS = "button:not([aria-pressed], [type=reset])";

  const timers = new WeakMap();

  function settle(node) {
    node.toggleAttribute("data-settling", true);
    clearTimeout(timers.get(node));
    const timer = setTimeout(() => node.removeAttribute("data-settling"), SETTLE);
    timers.set(node, timer);
  }

  // A tap is followed by a shield under the finger, which takes the second half of a double tap.

  const shield = Object.assign(document.createElement("div"), { id: "shield", onclick() {} });
  let lastAct = { at: -Infinity };

  const topLayer = () => document.querySelector("dialog[open]") ?? document.documentElement;

  function raiseShield(place) {
    shield.style.cssText = place;
    topLayer().append(shield);
    settle(shield);
  }

  let shielded = 0;

  function onClick({ target, detail, clientX: x, clientY: y }) {
    const control = target.closest("a, button, label, summary, #shield");
    if (!control) return;
    const gap = performance.now() - lastAct.at;
    lastAct = { at: performance.now(), x, y };
    // A triple tap is one tap too, but somebody who tries again and again must get through.
    shielded = control === shield ? shielded + 1 : 0;
    if (shielded > 1 && gap > DRUMMING) return;
    if (!detail || control.rel) return; // a key, or a link for stepping through pages
    raiseShield(`left: ${x}px; top: ${y}px`);
    settle(control);
    sessionStorage.finger = shield.style.cssText;
  }
  addEventListener("click", onClick, true);
  addEventListener("input", ({ target }) => {
    if (!target.matches("[type=checkbox], [type=radio]")) lastAct = { at: performance.now() };
  });

  // A button that appears, moves or changes its words settles, unless the person brought that
  // about with their finger elsewhere.

  let places = new WeakMap();

  function placeOf(control, box) {
    const middle = Math.round(box.y + box.height / 2);
    const what = `${Math.round(box.x + box.width / 2)} ${control.textContent}`;
    return { what, onScreen: middle, onPage: Math.round(middle + scrollY) };
  }

  // Scrolling changes only one of the two heights.
  const hasMoved = (was, now) =>
    was?.what !== now.what || (was.onScreen !== now.onScreen && was.onPage !== now.onPage);

  const isUnderFinger = (box) =>
    Math.abs(lastAct.x - box.x - box.width / 2) < box.width / 2 + FINGERTIP &&
    Math.abs(lastAct.y - box.y - box.height / 2) < box.height / 2 + FINGERTIP;

  function look() {
    if (shield.isConnected && shield.parentNode !== topLayer()) topLayer().append(shield);
    const askedFor = performance.now() - lastAct.at < OWN_DOING;
    for (const control of document.querySelectorAll(BUTTONS)) {
      const box = control.getBoundingClientRect();
      const place = box.width ? placeOf(control, box) : undefined;
      const moved = place && hasMoved(places.get(control), place);
      if (moved && (!askedFor || isUnderFinger(box))) settle(control);
      places.set(control, place);
    }
  }
  new MutationObserver(look).observe(document, {
    subtree: true,
    childList: true,
    attributeFilter: ["hidden", "open", "class"],
  });
  document.addEventListener("visibilitychange", () => {
    places = new WeakMap();
    look();
  });

  // A link settles only if news from the league puts it where something else was.

  let linksBefore;
  const liveLinks = () => [...document.querySelectorAll("[data-live] a, [data-live] ~ * a")];
  const spotOf = (link) => `${link.href} ${Math.round(link.getBoundingClientRect().y)}`;
  document.addEventListener("following", () => {
    linksBefore = new Set(liveLinks().map(spotOf));
  });
  document.addEventListener("followed", () => {
    const moved = liveLinks().filter((link) => !linksBefore.has(spotOf(link)));
    for (const link of moved) settle(link);
  });

  // A page that answers a form becomes a plain visit, so that a reload sends nothing again.
  history.replaceState(history.state, "", location.href);

  // The finger that asked for this page may be coming down again. This is last, as it fails where
  // a browser keeps nothing.
  if (sessionStorage.finger) raiseShield(sessionStorage.finger);
  sessionStorage.removeItem("finger");
}
