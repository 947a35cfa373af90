// The page's side of the service worker, which exists only on https and localhost.

import { ago, element } from "./dom.js";

const { league, version, stale } = document.body.dataset;
const PAGES = "pages ";

async function keptLeagues() {
  const names = "caches" in window ? await caches.keys() : [];
  return names.filter((name) => name.startsWith(PAGES)).map((name) => [name, name.split(" ")[2]]);
}

async function forgetPages(which) {
  for (const [name, slug] of await keptLeagues()) if (which(slug)) await caches.delete(name);
}

if ("serviceWorker" in navigator) {
  const keepPages = () => navigator.serviceWorker.controller?.postMessage({ league, version });
  navigator.serviceWorker.register("/service-worker.js").catch(() => {});
  if (league && !stale) {
    navigator.serviceWorker.addEventListener("controllerchange", keepPages);
    keepPages();
  }
}

if (stale) {
  const age = element("p", { className: "notice", id: "age" });
  const tell = () => age.replaceChildren(`No signal. This is as last seen, ${ago(Number(stale))}.`);
  document.getElementById("tray").before(age);
  setInterval(tell, 30_000);
  tell();
}

document.querySelector("[data-signs-out]")?.addEventListener("submit", () => {
  forgetPages((slug) => slug === league);
  localStorage.removeItem(`referee ${league}`); // it holds the names of the last table
});
const signedIn = document.querySelector("[data-signed-in]")?.dataset.signedIn.split(" ");
if (signedIn) forgetPages((slug) => !signedIn.includes(slug));

const ways = document.getElementById("kept-leagues");
if (ways) {
  const slugs = (await keptLeagues()).map(([, slug]) => slug);
  if (slugs.length === 1 && location.pathname === "/") location.replace(`/l/${slugs[0]}/`);
  for (const slug of slugs) {
    const text = slugs.length > 1 ? `Log a game in ${slug}` : "Log a game";
    ways.append(element("a", { className: "button primary", href: `/l/${slug}/log/` }, text));
  }
}
