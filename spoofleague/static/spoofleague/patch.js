// Changes a part of the page into its newer copy, and leaves alone whatever is the same.

const CONTROLS = "a, button, summary, select";
const AFTER_LIFTING = 50; // ms: for the click that follows
const LONGEST_PRESS = 3000; // ms: a menu that opens under a mouse swallows the lifting

export function patch(part, fresh) {
  if (!fresh) return;
  const open = [...part.querySelectorAll("details")].map((details) => details.open);
  for (const details of fresh.querySelectorAll("details")) details.open = open.shift();
  patchNode(part, fresh.cloneNode(true));
}

/** A control that changes is replaced whole, so that guard.js sees it as new. */
function patchNode(node, fresh) {
  if (node.isEqualNode(fresh)) return;
  const [children, freshChildren] = [[...node.childNodes], [...fresh.childNodes]];
  const isAlike =
    children.length === freshChildren.length && node.cloneNode().isEqualNode(fresh.cloneNode());
  if (!isAlike || node.matches(CONTROLS)) return node.replaceWith(fresh);
  for (const [place, child] of children.entries()) patchNode(child, freshChildren[place]);
}

let pressing;
let release;

/** Resolves when no finger is on the screen, and the tap that it made has been acted on. */
export const whenFingerLifts = () => pressing;

addEventListener("pointerdown", () => {
  release?.();
  pressing = new Promise((resolve) => {
    release = resolve;
  });
  setTimeout(release, LONGEST_PRESS);
});
for (const lifting of ["pointerup", "pointercancel"])
  addEventListener(lifting, () => release && setTimeout(release, AFTER_LIFTING));
addEventListener("click", () => {
  pressing = null; // whatever comes from here on comes after the tap
});
