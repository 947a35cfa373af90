// Sends a league's file, and shows how much of it has gone. `fetch` can't tell that.

import { byId } from "../spoofleague/dom.js";

const form = byId("restore");
const field = form.elements.file;
const button = form.querySelector("button");
const bar = form.querySelector("progress");

function showRefusal(why) {
  byId("refusal").textContent = why;
  byId("refused").hidden = !why;
  if (why) byId("refused").scrollIntoView({ block: "center" });
}

function showSending(isSending) {
  byId("upload").hidden = !isSending;
  button.disabled = field.disabled = isSending;
}

function showSent(part) {
  byId("sending-file").hidden = part === 1;
  byId("checking-file").hidden = part < 1;
  if (part < 1) bar.value = part;
  else bar.removeAttribute("value");
}

/** Says so, if the chosen file is too large. */
function checkSize() {
  const fits = !field.files.length || field.files[0].size <= Number(form.dataset.largest);
  showRefusal(fits ? "" : form.dataset.tooLarge);
  return fits;
}

function takeReply(request) {
  if (request.status === 200 && request.responseURL !== form.action) {
    location.assign(request.responseURL);
    return;
  }
  // The form's own refusal, or an error page. A proxy's has neither.
  const said = request.response?.querySelector("#refusal, .empty p")?.textContent;
  showSending(false);
  showRefusal(said || (request.status === 413 ? form.dataset.tooLargeHere : form.dataset.unsent));
}

function send() {
  const request = new XMLHttpRequest();
  request.open("POST", form.action);
  request.responseType = "document";
  request.upload.onprogress = ({ loaded, total }) => showSent(total ? loaded / total : 0);
  request.onloadend = () => takeReply(request);
  request.send(new FormData(form));
  showSent(0);
  showSending(true);
}

field.addEventListener("change", checkSize);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!button.disabled && checkSize()) send();
});
// Back may bring this page back just as it was left.
addEventListener("pagehide", () => showSending(false));
