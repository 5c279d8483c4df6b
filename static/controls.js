// Buttons and fields that Solve and Play share. Each only names an edit for the server to make.

import { currentAddress } from "./address-bar.js";
import { ask, drained, events, newStroke, queue, send, state } from "./outbox.js";
import { $, $$, copy, notify, on, root, shapeStage } from "./page.js";

const siteTitle = "knightweb: shortest paths and tours on any board";

on("click", "[data-edit]", (button, event) => {
  if (event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const stroke = newStroke();
  for (const edit of button.dataset.edit.split("\n")) send(edit, { stroke });
});

on("click", "[data-ask]", (button) => ask(JSON.parse(button.dataset.ask)));
on("click", "[data-cancel]", () => send("cancel"));

on("change", "[data-sends]", (field) => {
  const off = field.type === "checkbox" && !field.checked;
  send(field.dataset.sends + (off ? "" : field.value));
});

// A field that is being filled in is left alone until it is used.
on("input", "[data-field]", (field) => (field.dataset.touched = ""));
on("change", "[data-field][data-sends]", (field) => delete field.dataset.touched);

on("click", "[data-copy-link]", async () => {
  await drained();
  if (state.linkable) return copy(location.origin + root + state.address, "Link copied.");
  $("[data-open=share]")?.click();
  notify("No link can hold a board this large. Save the puzzle file instead.");
});

// The other views' links are only right once the edits have landed.
on("click", "#tabs a", async (link, event) => {
  if (!queue.length) return;
  event.preventDefault();
  await drained();
  location.assign(link.href);
});

addEventListener("popstate", () => send(`visit ${currentAddress()}`, { fromHistory: true }));

function showFields() {
  for (const field of $$("[data-field]:not([data-touched])")) {
    const value = state.fields[field.dataset.field];
    if (field.type === "checkbox") field.checked = Boolean(value);
    else if (field.type === "radio") field.checked = field.value === value;
    else if (field.value !== String(value)) field.value = value;
  }
}

// The moment anything is edited, the old answer is no longer about this board.
function markStale() {
  const changesPuzzle = queue.some((item) => !/^(window|view (labels|first|legal))/.test(item.edit));
  document.body.classList.toggle("stale", changesPuzzle);
  if (!changesPuzzle || !state.fields.show) return;
  $("#verdict").innerHTML = '<p class="headline working">Updating…</p>';
  for (const square of $$("#board [data-step]")) {
    if (document.body.classList.contains("play")) break;
    square.removeAttribute("data-step");
    square.parentElement.dataset.checksum = "stale";
  }
}

events.addEventListener("queued", markStale);

events.addEventListener("changed", () => {
  shapeStage($("#stage"), state.part, state.digits);
  document.body.dataset.tone = state.tone;
  const { title } = state.fields;
  $("#title").textContent = title || "Knight puzzle";
  $("#title").classList.toggle("unseen", !title);
  document.title = title ? `${title} · knightweb` : siteTitle;
  markStale();
  if (!queue.length) showFields();
});
