// The chips of the log and correction screens: who played, newcomers, and the order out.

import { element } from "../spoofleague/dom.js";

const keyOf = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();

export class Seating {
  constructor(form) {
    this.form = form;
    this.verdicts = form.querySelector("#verdicts");
    this.order = form.querySelector("#out-order");
    form.classList.add("live");
    form.addEventListener("change", ({ target }) => target.name === "players" && this.show());
    for (const button of form.querySelectorAll("[name=add]")) {
      button.addEventListener("click", (event) => {
        event.preventDefault();
        this.seatTypedName();
      });
    }
    addEventListener("pageshow", () => this.show()); // Back restores the ticks after we ran
    this.show();
  }

  get boxes() {
    return [...this.form.querySelectorAll("[name=players]")];
  }

  values(name) {
    return new FormData(this.form).getAll(name);
  }

  nameOf(id) {
    return this.boxes.find((box) => box.value === String(id))?.parentNode.textContent;
  }

  seat(ids) {
    for (const box of this.boxes) box.checked = ids.map(String).includes(box.value);
    this.show();
  }

  seatTypedName() {
    const field = this.form.elements.newcomer;
    const names = field.value
      .split(/[\t,;，、،]/)
      .map((name) => name.trim())
      .filter(Boolean);
    if (names.length)
      this.seat([...this.values("players"), ...names.map((name) => this.idFor(name))]);
    field.value = "";
  }

  /** The id of the chip with this name. A newcomer gets a chip, and the next negative id. */
  idFor(name) {
    const known = this.boxes.find((box) => keyOf(box.parentNode.textContent) === keyOf(name));
    if (known) return known.value;
    const value = String(-1 - this.values("newcomers").length);
    const chip = (type, field) =>
      element(
        "label",
        { className: "chip" },
        element("input", { type, name: field, value }),
        element("bdi", {}, name),
      );
    this.form.append(element("input", { type: "hidden", name: "newcomers", value: name }));
    this.form.querySelector("#chips").append(chip("checkbox", "players"));
    const button = element("button", { className: "chip", name: "decided", value }, name);
    this.verdicts.append(this.form.elements.revision ? chip("radio", "decided") : button);
    return value;
  }

  setOrder(ids) {
    for (const input of this.form.querySelectorAll("[name=out_order]")) input.remove();
    this.form.append(
      ...ids.map((value) => element("input", { type: "hidden", name: "out_order", value })),
    );
    for (const button of this.order.querySelectorAll("button")) {
      const place = ids.indexOf(button.value) + 1;
      button.setAttribute("aria-pressed", place > 0);
      if (place) button.dataset.place = place;
      else delete button.dataset.place;
    }
  }

  show() {
    const seated = this.values("players");
    for (const choice of this.verdicts.querySelectorAll("[name=decided]")) {
      const chip = choice.closest(".chip");
      chip.hidden = seated.length < 2 || !seated.includes(choice.value);
    }
    this.verdicts.classList.toggle("crowded", seated.length > 6);
    const hint = this.form.querySelector("#verdict-hint");
    hint?.replaceChildren(
      seated.length < 2
        ? "First, tap everybody who played."
        : "One tap on their name logs the game.",
    );

    const toggle = ({ target: { value } }) => {
      const order = this.values("out_order");
      this.setOrder(order.includes(value) ? order.filter((id) => id !== value) : [...order, value]);
    };
    const buttons = seated.map((value) =>
      element(
        "button",
        { type: "button", className: "chip", value, onclick: toggle },
        this.nameOf(value),
      ),
    );
    this.order.hidden = seated.length < 3;
    this.order.querySelector(".chips").replaceChildren(...buttons);
    this.setOrder(this.values("out_order").filter((id) => seated.includes(id)));
  }
}
