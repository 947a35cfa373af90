import { byId } from "../spoofleague/dom.js";
import { Seating } from "./seating.js";

const seating = new Seating(byId("game"));
seating.show();
addEventListener("pageshow", () => seating.show()); // Back restores the ticks after we ran
