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

async function transact(mode, work) {
  const database = await open();
  return new Promise((resolve, reject) => {
    const transaction = database.transaction("games", mode, { durability: "strict" });
    const result = work(transaction.objectStore("games"));
    transaction.oncomplete = () => resolve(result());
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
}

export function entries() {
  return transact("readonly", (games) => {
    const request = games.getAll();
    return () => request.result.sort((a, b) => a.queuedAt - b.queuedAt);
  });
}

/** Store an entry, in place of another if `replacing` names one. */
export function add(entry, replacing) {
  return transact("readwrite", (games) => {
    if (replacing) games.delete(replacing);
    games.put(entry);
    return () => entry;
  });
}

/** Replace an entry with `change(entry)`, or remove it if that is nothing. No tab can cut in. */
export function update(id, change) {
  return transact("readwrite", (games) => {
    let changed;
    games.get(id).onsuccess = ({ target }) => {
      changed = change(target.result);
      if (changed) games.put(changed);
      else games.delete(id);
    };
    return () => changed;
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
