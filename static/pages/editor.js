// The Solve view.

import "./parts/controls.js";
import "../board/walking.js";
import "./editor/importing.js";
import "./editor/share.js";
import "./editor/tasks.js";
import { $, $$, dataOf, find, on } from "../core/dom.js";
import { newStroke, open, send } from "../core/outbox.js";
import { state, when } from "../core/state.js";
import { store } from "../core/store.js";
import { showTool } from "./editor/painting.js";
import { take } from "./parts/fields.js";

const SCATTER_PERCENT = 12;

/** @type {HTMLInputElement} */
const leaper = $("#leaper");
const panel = { goal: "" };

on("click", "[data-show]", (button) => {
  send(`view show=${button.dataset.show}`);
  for (const part of [".verdict", "#stage"]) $(part).scrollIntoView({ block: "nearest" });
});

on(
  "click",
  "#scatter",
  () => send(`scatter ${SCATTER_PERCENT} ${Math.floor(Math.random() * 1e9)}`),
);

on("submit", "#resize", (form, event) => {
  event.preventDefault();
  send(`resize ${take($$("input", form)).join(" ")}`);
});

on("submit", "#spelling", (form, event) => {
  event.preventDefault();
  const [field, stroke] = [/** @type {HTMLInputElement} */ ($("input", form)), newStroke()];
  if ("touched" in field.dataset) send(`phrase ${take([field])}`, { stroke });
  send("view show=tour", { stroke });
});

on("change", "#leaper", () => {
  $("#leap").hidden = leaper.value !== "other";
  if (leaper.value !== "other") send(`leaper ${take([leaper])}`);
});

on("change", "#leap", (box) => {
  take([leaper]);
  send(`leaper ${take($$("input", box))}`);
});

/**
 * Only a change of goal moves these, so that a choice made in a dialog stays made.
 * @param {string} goal
 */
function showGoal(goal) {
  if (goal === panel.goal) return;
  panel.goal = goal;
  for (const control of $$("[data-goals]")) {
    control.hidden = !control.matches(`[data-goals~=${goal}]`);
  }
  for (const choice of $$(`dialog [name=kind][value=${goal}]`)) {
    Object.assign(choice, { checked: true });
  }
}

when("changed", () => {
  const { goal, clued, lettered, show } = state.screen.controls;
  showGoal(goal);
  showTool();
  if (state.queue.length) return;
  for (const button of $$("[data-goal]")) {
    button.ariaPressed = String(button.dataset.goal === goal && show !== "");
  }
  $("#unclue").hidden = !clued;
  for (const part of $$("#unletter, #spelling, #lengths")) {
    part.hidden = !lettered || (goal !== "tour" && part.id !== "unletter");
  }
  if (!$("#leap").contains(document.activeElement)) $("#leap").hidden = leaper.value !== "other";
  for (const button of $$("[data-show]:not([data-goal])")) {
    button.classList.toggle("showing", button.dataset.show === show);
  }
});

/**
 * Show which squares an offered fix would change, while it is pointed at.
 * @param {HTMLElement} pointedAt
 */
function outline(pointedAt) {
  for (const cell of $$(".outlined")) cell.classList.remove("outlined");
  const commands = pointedAt.matches("#fixes *") ? dataOf(pointedAt, "edit") : "";
  for (const square of commands.match(/\d+,\d+/g) ?? []) {
    find(`[data-square="${square}"]`)?.classList.add("outlined");
  }
}
on("pointerover", "*", outline);
on("focusin", "*", outline);

// Whoever goes from here to the game is its setter, and keeps the way back.
addEventListener("pagehide", () => store.setHere.write(state.screen.puzzle, true));

open();
