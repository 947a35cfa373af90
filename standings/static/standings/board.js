// The wall board follows the league like any page, and fits its names to the screen.

import "../spoofleague/page.js";

const SMALLEST = 50; // per cent
const releaseOf = (page) => page.getElementById("scores").dataset.release;
const release = releaseOf(document);

/** Not by scrollWidth, which is rounded: a fraction of a pixel is enough to bring an ellipsis. */
function overflows(node) {
  const text = document.createRange();
  text.selectNodeContents(node);
  return text.getBoundingClientRect().width - node.getBoundingClientRect().width > 0.01;
}

/** A name that is too long for its place is made smaller, and at half its size takes two lines. */
function fitNames() {
  const names = [...document.querySelectorAll("#scores bdi")];
  for (const name of names) {
    name.style.fontSize = "";
    name.classList.remove("two-lines");
  }
  for (let size = 95; size >= SMALLEST; size -= 5) {
    for (const name of names.filter(overflows)) name.style.fontSize = `${size}%`;
  }
  for (const name of names.filter(overflows)) name.classList.add("two-lines");
}

document.addEventListener("followed", ({ detail: fresh }) => {
  if (releaseOf(fresh) !== release) location.reload();
  document.title = fresh.title;
  fitNames();
});
document.addEventListener("signed-out", () => location.reload());
addEventListener("resize", fitNames);
fitNames();
