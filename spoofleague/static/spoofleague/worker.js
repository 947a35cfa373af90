// Keeps this release's static files, and each league's last-seen pages, for when there is no signal.
// Unsent games are not its business: they live in the page (queue.js), which also works over http.

const { id: RELEASE, files: FILES } = self.RELEASE;
const STATIC = `static ${RELEASE}`;
const OFFLINE = "/offline/";
const KEPT_PAGES = ["", "log/", "table/", "referee/", "how-to-play/"];
const PATIENCE = 2000; // ms: then the kept page is shown, and catches up by itself
const pagesOf = (league) => `pages ${RELEASE} ${league}`;

self.addEventListener("install", (event) => event.waitUntil(install()));

/** If any of this fails, the old release stays in charge, with all that it has kept. */
async function install() {
  await (await caches.open(STATIC)).addAll([...FILES, OFFLINE]);
  const kept = (await caches.keys()).filter((name) => name.startsWith("pages "));
  for (const league of new Set(kept.map((name) => name.split(" ")[2])))
    await keepLeague(league, "");
  await self.skipWaiting();
}

self.addEventListener("activate", (event) => event.waitUntil(replaceOldRelease()));

async function replaceOldRelease() {
  const old = (await caches.keys()).filter((name) => name.split(" ")[1] !== RELEASE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

self.addEventListener("message", (event) => {
  // With no signal, the next page tries again.
  event.waitUntil(keepLeague(event.data.league, event.data.version).catch(() => {}));
});

async function keepLeague(league, version) {
  // Opened before fetching: if a sign-out deletes it meanwhile, what arrives goes nowhere.
  const cache = await caches.open(pagesOf(league));
  if ((await (await cache.match("/version"))?.text()) === version) return;
  for (const page of KEPT_PAGES) {
    const path = `/l/${league}/${page}`;
    const response = await fetch(path, { headers: { "X-Keeping": "1" } });
    if (response.status === 404) return await caches.delete(pagesOf(league));
    if (!(await keep(cache, path, response))) throw new Error(`${path} could not be kept.`);
  }
  await cache.put("/version", new Response(version));
}

async function keep(cache, path, response) {
  if (!response.ok || !response.headers.has("X-League")) return false;
  const headers = new Headers(response.headers);
  for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
  // Whatever follows a page's end is parsed into its body, where follow.js looks for it.
  const keptAt = `<data id="kept-at" value="${Date.now()}"></data>`;
  await cache.put(path, new Response((await response.text()) + keptAt, { headers }));
  return true;
}

async function navigate(event, url) {
  const [, league, page] = url.pathname.match(/^\/l\/([^/]+)\/(.*)$/) ?? [];
  const fresh = fetch(event.request);
  const offline = () => caches.match(OFFLINE, { ignoreVary: true });
  if (!KEPT_PAGES.includes(page)) return fresh.catch(offline);

  const cacheName = pagesOf(league);
  const refresh = async (response) => {
    const copy = response.clone();
    if (response.status === 404)
      await caches.delete(cacheName); // no longer a member
    else if (!url.search && (await caches.has(cacheName))) {
      await keep(await caches.open(cacheName), url.pathname, copy);
    }
  };
  event.waitUntil(fresh.then(refresh).catch(() => {}));
  const kept = await caches.match(url.pathname, { cacheName });
  // A kept page answers no query, except that of mending, which the page reads for itself.
  if (!kept || (url.search && !url.searchParams.has("mend"))) return fresh.catch(offline);
  return Promise.race([
    fresh.then((response) => (response.status >= 500 ? kept : response)).catch(() => kept),
    new Promise((resolve) => setTimeout(resolve, PATIENCE, kept)),
  ]);
}

self.addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  if (event.request.method !== "GET" || url.origin !== location.origin) return;
  if (FILES.includes(url.pathname)) {
    const kept = caches.match(url.pathname, { cacheName: STATIC, ignoreVary: true });
    event.respondWith(kept.then((response) => response ?? fetch(event.request)));
  } else if (event.request.mode === "navigate" && !url.pathname.startsWith("/api/")) {
    event.respondWith(navigate(event, url));
  }
});
