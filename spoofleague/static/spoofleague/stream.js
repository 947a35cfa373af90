// The server's word that a league has changed. Over plain http a browser has six connections for
// the whole site. So a hidden page holds none, and the newest visible one listens for the others.

const SILENCE = 45_000; // ms: the server speaks every 20 s

let heardAt = -Infinity;

/** False behind a proxy that holds the stream back, and while there is none. */
export const isLive = () => Date.now() - heardAt < SILENCE;

/** Calls `hear` with the league's edition, at once and whenever that changes. */
export function listen(url, hear) {
  const tabs = new BroadcastChannel(url);
  let source, claim, timer;
  let failures = 0;

  function openIn(wait) {
    clearTimeout(timer);
    timer = setTimeout(open, wait);
  }

  function close() {
    source?.close();
    source = null;
  }

  /** What one tab learns, they all do. */
  function share(news) {
    tabs.postMessage(news);
    take(news);
  }

  function take({ edition, wait = SILENCE }) {
    if (document.hidden) return;
    heardAt = edition ? Date.now() : -Infinity;
    openIn(wait);
    if (edition) hear(edition);
  }

  function open() {
    if (source) tabs.postMessage({ claim, wait: document.hidden ? 0 : SILENCE });
    close();
    if (document.hidden) return;
    claim = Date.now() + Math.random();
    share({ claim });
    source = new EventSource(url);
    source.onmessage = ({ data }) => {
      failures = 0;
      share({ claim, edition: data });
    };
    // A server with no room says the edition once. Asking it again now and then is a slow poll.
    source.addEventListener("full", ({ data }) => {
      close();
      share({ claim, edition: data, wait: SILENCE * (0.5 + Math.random() / 2) });
    });
    // The wait is random, so that after a restart the phones do not all come back at once.
    source.onerror = () => {
      close();
      share({ claim, wait: 2000 + Math.random() * 18_000 * Math.min(++failures, 6) });
    };
  }

  tabs.onmessage = ({ data }) => {
    if (source && data.claim < claim) return;
    close();
    take(data);
  };
  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  open();
}
