const mayMove = matchMedia("(prefers-reduced-motion: no-preference)");

/** Bring a part in from `start`. A CSS animation would play again whenever it was patched. */
export function bringIn(part, start, duration = 450) {
  if (mayMove.matches) part?.animate([{ ...start, offset: 0 }], { duration, easing: "ease-out" });
}
