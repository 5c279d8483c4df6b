// Marking the output of a program that the person has run.

import { $, $$, on, valuesOf } from "../../core/dom.js";
import { fill } from "./content.js";

on("change", "[name=kind]", (/** @type {HTMLInputElement} */ choice) => {
  for (const part of $$("[data-kind]")) part.hidden = part.dataset.kind !== choice.value;
});

on("submit", "#testing", (/** @type {HTMLFormElement} */ form, event) => {
  event.preventDefault();
  delete $("#content").dataset.filled; // so that a refusal takes the place of the last marks
  fill("/test", () => valuesOf(form));
});
