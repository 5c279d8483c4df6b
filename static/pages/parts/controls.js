// Buttons that Solve and Play share. Each only names a command for the server to apply.

import "../../board/drawing.js";
import "./fields.js";
import { currentAddress } from "../../core/address-bar.js";
import { $, $$, dataOf, find, on, root } from "../../core/dom.js";
import { copy, notify } from "../../core/notices.js";
import { ask, drained, newStroke, send, showWorking } from "../../core/outbox.js";
import { here, state, when } from "../../core/state.js";

const SITE_TITLE = "knightweb: shortest paths and tours on any board";
const ONLY_LOOKS = /^view (labels|first|legal|attacks|draw|mono)/;

// The verdict's buttons are replaced with it, which would drop a keyboard user's place.
// This listens first, while the button is still in the page.
const pressed = { label: /** @type {string | null} */ (null) };
on("click", ".verdict button", (button) => (pressed.label = button.textContent));
on("focusin", "*", (element) => element.closest(".verdict") || (pressed.label = null));

on("click", "[data-edit]", (button, event) => {
  if (event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const stroke = newStroke();
  for (const command of dataOf(button, "edit").split("\n")) send(command, { stroke });
  if (button.matches("a, dialog *")) $("#stage").scrollIntoView({ block: "nearest" });
});

on("click", "[data-ask]", (button) => ask(JSON.parse(dataOf(button, "ask"))));
on(
  "click",
  "[data-again]",
  (button) => ask({ ...state.lastAsked, ...JSON.parse(dataOf(button, "again")) }),
);
on("click", "[data-cancel]", () => send("cancel"));

async function linkToSend() {
  await drained();
  const { linkable, game } = state.screen;
  if (linkable) return location.origin + root + (game?.link ?? here().address);
  find("[data-open=share]")?.click();
  notify("No link can hold a board this large. Save the puzzle file instead.");
  throw new RangeError("There is no link.");
}

on("click", "[data-copy-link]", () => copy(linkToSend(), "Link copied."));

// These links are only right once the commands have landed.
on("click", "#tabs a, .progress a", async (/** @type {HTMLAnchorElement} */ link, event) => {
  if (!state.queue.length) return;
  event.preventDefault();
  await drained();
  location.assign(link.href);
});

addEventListener("popstate", () => send(`visit ${currentAddress()}`, { cause: "history" }));

// The moment anything is edited, the old answer is no longer about this board.
function markStale() {
  const changesPuzzle = state.queue.some(({ command }) => !ONLY_LOOKS.test(String(command)));
  document.body.classList.toggle("stale", changesPuzzle);
  if (!changesPuzzle || !state.screen.controls.show) return;
  showWorking("Updating…");
  for (const square of $$(".editor #board [data-step]")) {
    square.removeAttribute("data-step");
    square.parentElement?.setAttribute("data-checksum", "stale");
  }
}

function refocus() {
  if (pressed.label === null || state.screen.pending || document.activeElement !== document.body) {
    return;
  }
  const same = $$("#extras button").find((button) => button.textContent === pressed.label);
  (same ?? $("#verdict")).focus({ preventScroll: true });
}

when("queued", markStale);

when("changed", () => {
  const { tone, controls: { title } } = state.screen;
  document.body.dataset.tone = tone;
  $("#title").textContent = title || "Knight puzzle";
  $("#title").classList.toggle("unseen", !title);
  document.title = title ? `${title} · knightweb` : SITE_TITLE;
  markStale();
  if (!state.queue.length) refocus();
});
