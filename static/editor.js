// The Solve view.

import "./controls.js";
import "./dialogs.js";
import "./painting.js";
import "./undo.js";
import { events, open, queue, send, state } from "./outbox.js";
import { $, $$, on } from "./page.js";

const SCATTER_PERCENT = 12;

on("click", "[data-show]", ({ dataset }) => {
  send(`view show=${dataset.show}`);
  for (const part of [".verdict", "#stage"]) $(part).scrollIntoView({ block: "nearest" });
});

on("click", "#scatter", () => send(`scatter ${SCATTER_PERCENT} ${Math.floor(Math.random() * 1e9)}`));

function take(fields) {
  fields.forEach((field) => delete field.dataset.touched);
  return fields.map((field) => field.value);
}

on("submit", "#resize", (form, event) => {
  event.preventDefault();
  send(`resize ${take($$("input", form)).join(" ")}`);
});

on("change", "#leaper", (select) => {
  $("#leap").hidden = select.value !== "other";
  if (select.value !== "other") send(`leaper ${take([select])}`);
});

on("change", "#leap", (box) => {
  take([$("#leaper")]);
  send(`leaper ${take($$("input", box))}`);
});

events.addEventListener("changed", () => {
  if (queue.length) return;
  const { kind, end, clued, show } = state.fields;
  $("#stage").classList.toggle("target-ignored", kind === "tour" && !end && (clued || show !== ""));
  $("#unclue").hidden = !state.fields.clued;
  if (!$("#leap").contains(document.activeElement)) $("#leap").hidden = $("#leaper").value !== "other";
  for (const button of $$("[data-show]")) {
    button.classList.toggle("showing", button.dataset.show === state.fields.show);
  }
});

// Show which squares an offered fix would change.
document.addEventListener("htmx:after:swap", () => {
  $$(".outlined").forEach((cell) => cell.classList.remove("outlined"));
  const fix = $("#fixes :is([data-edit^=block], [data-edit^=open])");
  for (const square of fix?.dataset.edit.split(" ").slice(1) ?? []) {
    $(`[data-square="${square}"]`)?.classList.add("outlined");
  }
});

open();
