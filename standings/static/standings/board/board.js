// The wall board follows the league like any page. What the scripts have marked is unmarked for
// the moment of an update, so that patch.js finds unchanged parts the same and leaves them alone.

import "../../spoofleague/page.js";
import { keepAwake } from "../../games/play/awake.js";
import { fit, unfit } from "./fitting.js";
import { hideNews, takeInNews } from "./news.js";
import { hidePanel, showPanel } from "./turning.js";

const releaseOf = (page) => page.getElementById("scores").dataset.release;
const release = releaseOf(document);

document.addEventListener("following", () => {
  unfit();
  hidePanel();
  hideNews();
});
document.addEventListener("followed", ({ detail: fresh }) => {
  if (releaseOf(fresh) !== release) location.reload();
  document.title = fresh.title;
  showPanel();
  takeInNews(Number(fresh.body.dataset.now));
  fit();
});
document.addEventListener("signed-out", () => location.reload());
addEventListener("resize", () => fit());
// The countdown takes another share of the width than the date did.
new MutationObserver(() => fit()).observe(document.documentElement, {
  attributeFilter: ["data-last-day", "data-week-over"],
});
showPanel();
fit();
keepAwake(true);
