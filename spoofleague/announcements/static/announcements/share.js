// The Share button is a download link, which opens the phone's share sheet where there is one.

const link = document.getElementById("share");
const status = document.getElementById("share-status");
let message = null;

// Fetched ahead, since Safari opens the sheet only straight after a tap.
async function prepare() {
  const reply = await fetch(link.href);
  const files = [new File([await reply.blob()], link.download, { type: "image/png" })];
  if (reply.ok && navigator.canShare({ files })) message = { files, text: link.dataset.text };
}

async function share(event) {
  if (!message) {
    status.textContent = "The card is in your downloads. Drop it into the chat.";
    return;
  }
  event.preventDefault();
  try {
    await navigator.share(message);
  } catch (error) {
    if (error.name === "AbortError") return; // they closed the sheet
    message = null;
    link.click();
  }
}

link?.addEventListener("click", share);
if (link && navigator.canShare) await prepare().catch(() => {});
