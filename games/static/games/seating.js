// The chips of the log and correction screens: who played, newcomers, and the order out.
// A player is { id, name }. A newcomer's id is negative, and means something on one page only.

import { byId, element } from "../spoofleague/dom.js";

export const keyOf = (name) =>
  name
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .trim()
    .replace(/\s+/g, " ")
    .toLowerCase();
export const nameOn = (chip) => chip.querySelector("bdi").textContent;

const boxesIn = (root) => [...root.querySelectorAll("[name=players]")];
const playerOf = (box) => ({ id: Number(box.value), name: nameOn(box.parentNode) });
/** For searching: "zo" finds Zoë and Anne-Zoe, and "ne" finds neither. */
const wordsOf = (name) =>
  ` ${keyOf(name).normalize("NFD").replace(/\p{M}/gu, "").replaceAll("-", " ")}`;

export class Seating {
  constructor(form, onChange = () => {}) {
    this.form = form;
    this.onChange = onChange;
    this.typed = form.elements.newcomer;
    form.classList.add("live");
    byId("chips").addEventListener("change", () => {
      this.type("");
      this.show();
    });
    this.typed.addEventListener("input", () => this.type(this.typed.value));
    for (const button of form.querySelectorAll("[name=add]")) {
      button.addEventListener("click", (event) => {
        event.preventDefault();
        this.seatTypedNames(button.value === "enter");
      });
    }
  }

  values(name) {
    return new FormData(this.form).getAll(name);
  }

  get players() {
    return boxesIn(this.form)
      .filter((box) => box.checked)
      .map(playerOf);
  }

  /** The box of a player, if they are on this page. A newcomer is given one. */
  boxFor({ id, name }) {
    const boxes = boxesIn(this.form);
    const known =
      boxes.find((box) => id > 0 && box.value === String(id)) ??
      boxes.find((box) => name && keyOf(playerOf(box).name) === keyOf(name));
    if (known || id > 0) return known;
    const value = -1 - this.values("newcomers").length;
    this.form.append(element("input", { type: "hidden", name: "newcomers", value: name }));
    return this.addChip(value, name, byId("present"));
  }

  addChip(value, name, list) {
    const label = () => element("span", {}, element("bdi", {}, name));
    const choice = (type, field) =>
      element(
        "label",
        { className: "chip" },
        element("input", { type, name: field, value }),
        label(),
      );
    const verdict = this.form.elements.revision
      ? choice("radio", "decided")
      : element("button", { className: "chip", name: "decided", value }, label());
    verdict.hidden = true;
    byId("verdicts").append(verdict);
    return list.appendChild(choice("checkbox", "players")).control;
  }

  /** Put these players among tonight's. That moves chips, so never do it while one is chosen. */
  bringForward(players) {
    const boxes = players.map((player) => this.boxFor(player)).filter(Boolean);
    for (const box of boxes) if (box.closest("#absent")) byId("present").append(box.parentNode);
    return boxes;
  }

  seat(players) {
    const seated = this.bringForward(players);
    for (const box of boxesIn(this.form)) box.checked = seated.includes(box);
    this.type("");
    this.show();
  }

  /** Take in a newer copy of this page: new players go at the end, where they move nobody. */
  follow(page, mayMove) {
    const end = byId(byId("chips").matches(".crowd") ? "absent" : "present");
    for (const fresh of boxesIn(page)) {
      const player = playerOf(fresh);
      const box = this.boxFor(player) ?? this.addChip(player.id, player.name, end);
      if (!mayMove) continue;
      if (fresh.closest("#present")) this.bringForward([player]);
      for (const control of this.form.querySelectorAll(
        `.roster [value="${box.value}"], #verdicts [value="${box.value}"]`,
      )) {
        control
          .closest(".chip")
          .lastElementChild.replaceWith(fresh.nextElementSibling.cloneNode(true));
      }
    }
  }

  /** Narrow the list to what is typed. Nothing is saved while a name stands half-entered. */
  type(text) {
    if (this.typed.value !== text) this.typed.value = text;
    this.typed.setCustomValidity(text.trim() ? "Tap Add to seat this name, or empty the box." : "");
    for (const { parentNode: chip } of boxesIn(this.form)) {
      chip.hidden = !wordsOf(nameOn(chip)).includes(wordsOf(text));
    }
  }

  /** Add takes names as typed. Enter takes the one player who matches, and waits if several do. */
  seatTypedNames(byEnter) {
    const text = this.typed.value;
    const names = text
      .split(/[\t,;，、،]/)
      .map((name) => name.trim())
      .filter(keyOf);
    if (!names.length) return;
    const matches = boxesIn(this.form)
      .filter((box) => !box.parentNode.hidden)
      .map(playerOf);
    const exact = matches.some(({ name }) => keyOf(name) === keyOf(text));
    if (!byEnter || exact || !matches.length) {
      this.seat([...this.players, ...names.map((name) => ({ name }))]);
    } else if (matches.length === 1) {
      this.seat([...this.players, ...matches]);
    }
  }

  setOrder(ids) {
    for (const input of this.form.querySelectorAll("[name=out_order]")) input.remove();
    for (const value of ids)
      this.form.append(element("input", { type: "hidden", name: "out_order", value }));
    for (const button of byId("out-order").querySelectorAll("button")) {
      const place = ids.indexOf(button.value) + 1;
      button.setAttribute("aria-pressed", place > 0);
      if (place) button.dataset.place = place;
      else delete button.dataset.place;
    }
    this.onChange();
  }

  show() {
    const seated = this.values("players");
    for (const choice of byId("verdicts").querySelectorAll("[name=decided]")) {
      choice.closest(".chip").hidden = seated.length < 2 || !seated.includes(choice.value);
    }
    byId("verdicts").classList.toggle("crowded", seated.length > 4);

    const onclick = ({ target: { value } }) => {
      const order = this.values("out_order");
      this.setOrder(order.includes(value) ? order.filter((id) => id !== value) : [...order, value]);
    };
    const buttons = this.players.map(({ id, name }) =>
      element("button", { type: "button", className: "chip", value: id, onclick }, name),
    );
    byId("out-order").hidden = seated.length < 3;
    byId("out-order").lastElementChild.replaceChildren(...buttons);
    this.setOrder(
      this.values("out_order").filter((id) => seated.length > 2 && seated.includes(id)),
    );
  }
}
