// Keeps the screen on during a game. Browsers offer this only over HTTPS, may refuse on a low
// battery, and let go whenever the page is hidden; the game goes on regardless.

let wanted = false;
let lock = null; // a promise of the sentinel, so that two quick taps never take two locks

export function keepAwake(on) {
  wanted = on;
  if (!wanted) {
    lock?.then((sentinel) => sentinel?.release());
    lock = null;
  } else if (!lock && navigator.wakeLock && !document.hidden) {
    const forget = () => {
      if (lock === request) lock = null;
    };
    const request = navigator.wakeLock.request("screen").then((sentinel) => {
      sentinel.addEventListener("release", forget);
      return sentinel;
    }, forget);
    lock = request;
  }
}

document.addEventListener("visibilitychange", () => keepAwake(wanted));
