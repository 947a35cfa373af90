// One tap puts a suggested emoji in the emblem's box.

const box = document.querySelector("[name=emblem]");
const suggestions = document.querySelector(".emblems");

function showChoice() {
  for (const button of suggestions.children)
    button.setAttribute("aria-pressed", button.value === box.value.trim());
}

for (const button of suggestions.children) {
  button.addEventListener("click", () => {
    box.value = button.value;
    showChoice();
  });
}
box.addEventListener("input", showChoice);
showChoice();
suggestions.hidden = false;
