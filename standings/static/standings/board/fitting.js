// A .fit has a greatest height and one child, whose type shrinks until it is no higher than that.

const SMALLEST = 25; // per cent
const STEP = 5;

const textsIn = (part) => [...part.querySelectorAll(".fit > *")];
const overflows = (text) => text.offsetHeight > text.parentElement.clientHeight + 1;

export function unfit(part = document) {
  for (const text of textsIn(part)) {
    text.style.fontSize = "";
    text.removeAttribute("style");
  }
}

export function fit(part = document) {
  unfit(part);
  for (let size = 100 - STEP; size >= SMALLEST; size -= STEP) {
    for (const text of textsIn(part).filter(overflows)) text.style.fontSize = `${size}%`;
  }
}
