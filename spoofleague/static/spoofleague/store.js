// What the phone keeps. The unsent games are in IndexedDB, and every later release must be able
// to send an entry of this shape, where `game` is the body of POST games/:
//   { id, league, leagueName, label, game, queuedAt, clock, timedByPhone,
//     names?, utcOffset?, tried?, undone?, lastCopy?, signedOut?, refusal?, refusedFields? }

function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("spoofleague", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("games", { keyPath: "id" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * `work(games, finish)` makes its requests, and calls `finish(answer)` after the last of them.
 * WebKit freezes a page for Back with its open transactions, which then hold up every other page.
 * So each is committed at once, and one that is caught open gives way and is done again later.
 */
async function transact(mode, work) {
  const database = await open();
  return new Promise((resolve, reject) => {
    const transaction = database.transaction("games", mode, { durability: "strict" });
    const giveWay = () => transaction.abort();
    addEventListener("pagehide", giveWay);
    transaction.onabort = () => {
      removeEventListener("pagehide", giveWay);
      if (transaction.error) reject(transaction.error);
      else resolve(transact(mode, work));
    };
    work(transaction.objectStore("games"), (answer) => {
      removeEventListener("pagehide", giveWay);
      transaction.oncomplete = () => resolve(answer);
      transaction.commit();
    });
  }).finally(() => database.close());
}

export async function entries() {
  const { result } = await transact("readonly", (games, finish) => finish(games.getAll()));
  return result.sort((a, b) => a.queuedAt - b.queuedAt);
}

/** Store an entry, in place of another if `replacing` names one. */
export function add(entry, replacing) {
  return transact("readwrite", (games, finish) => {
    if (replacing) games.delete(replacing);
    games.put(entry);
    finish();
  });
}

/** Replace an entry with `change(entry)`, or remove it if that is nothing. No tab can cut in. */
export function update(id, change) {
  return transact("readwrite", (games, finish) => {
    games.get(id).onsuccess = ({ target }) => {
      const changed = change(target.result);
      if (changed) games.put(changed);
      else games.delete(id);
      finish(changed);
    };
  });
}

/** Keep something that the site can do without. False if this browser would not. */
export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}
