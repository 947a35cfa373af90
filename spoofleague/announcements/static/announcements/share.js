// The Share button is a download link, which opens the phone's share sheet where there is one.

import { byId } from "../spoofleague/dom.js";

let message = null;

// Fetched ahead, since Safari opens the sheet only straight after a tap.
async function prepare() {
  const link = byId("share");
  if (!link || link.onclick) return;
  link.onclick = share;
  message = null;
  if (!navigator.canShare) return;
  const reply = await fetch(link.href);
  const files = [new File([await reply.blob()], link.download, { type: "image/png" })];
  if (reply.ok && navigator.canShare({ files })) message = { files, text: link.dataset.text };
}

async function share(event) {
  if (!message) {
    byId("share-status").textContent = "The card is in your downloads. Drop it into the chat.";
    return;
  }
  event.preventDefault();
  try {
    await navigator.share(message);
  } catch (error) {
    if (error.name === "AbortError") return; // they closed the sheet
    message = null;
    byId("share").click();
  }
}

document.addEventListener("followed", () => prepare().catch(() => {}));
await prepare().catch(() => {});
