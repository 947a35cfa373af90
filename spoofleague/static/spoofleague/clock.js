// A phone's clock may be wrong, and may be put right between a game and its sending.

const SLACK = 60_000;

/** Note the server's time: how far off this phone is, and as of when. */
export function noteServerTime(now) {
  try {
    localStorage.setItem("clock", JSON.stringify({ skew: now - Date.now(), since: now }));
  } catch {
    // Without storage, games are corrected by the clock as it is when they are sent.
  }
}

export function lastKnownClock() {
  try {
    return JSON.parse(localStorage.getItem("clock"));
  } catch {
    return null;
  }
}

/** What the clock that timed a game would say now. The server corrects the game by that. */
export function sentAt(playedAt, known, serverNow) {
  const skewNow = serverNow - Date.now();
  if (!known || Math.abs(known.skew - skewNow) < SLACK) return Date.now();
  // The clock was changed, before the game or after it. The game lies between the last
  // contact and now, which tells which.
  const fits = (skew) =>
    playedAt + skew >= known.since - SLACK && playedAt + skew <= serverNow + SLACK;
  return serverNow - ([known.skew, skewNow].find(fits) ?? known.since - playedAt);
}
