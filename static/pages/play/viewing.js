// Someone else's attempt is gone through with a slider, and cannot be changed.

import { $, on } from "../../core/dom.js";
import { send } from "../../core/outbox.js";
import { state, when } from "../../core/state.js";

/** @type {HTMLInputElement} */
const slider = $("#viewing input");

on("input", "#viewing input", () => {
  if (state.queue.some(({ command }) => typeof command === "function")) return;
  send(() => `view back=${Number(slider.max) - Number(slider.value)}`);
});

when("changed", () => {
  const viewing = state.screen.game?.viewing;
  document.body.classList.toggle("viewing", Boolean(viewing));
  if (!viewing || state.queue.length) return;
  slider.max = String(viewing.length);
  slider.value = String(viewing.length - viewing.back);
});
