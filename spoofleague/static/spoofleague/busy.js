// Says that the server is at work, when the answer to a form is slow to come.

const QUICK = 700; // ms: an answer within this time needs no notice
const notice = document.getElementById("busy");
let timer;

function show(shown) {
  clearTimeout(timer);
  notice.hidden = !shown;
}

addEventListener("submit", (event) => {
  if (!event.defaultPrevented) timer ??= setTimeout(show, QUICK, true);
});
// The Back button may bring this page back just as it was left.
addEventListener("pagehide", () => {
  show(false);
  timer = undefined;
});
