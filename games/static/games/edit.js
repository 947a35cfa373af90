import { Seating } from "./seating.js";

new Seating(document.getElementById("game"));
