// The Play view. The server knows the rules; this only says which square was chosen.

import "./parts/controls.js";
import "./play/clue-play.js";
import "./play/resuming.js";
import "./play/run.js";
import "./play/viewing.js";
import { cellAt, cursor, followKey, moveCursor, squareOf } from "../board/grid.js";
import { onGesture } from "../board/pointer.js";
import { writeAddress } from "../core/address-bar.js";
import { $, on, valuesOf } from "../core/dom.js";
import { notify } from "../core/notices.js";
import { open, send } from "../core/outbox.js";
import { here, state, when } from "../core/state.js";
import { store } from "../core/store.js";

const shown = { puzzle: "" };

onGesture(() => null);

on("click", "#board [role=gridcell]", (cell) => {
  moveCursor(squareOf(cell));
  send(`move ${squareOf(cell)}`);
});

on("keydown", "#board [role=gridcell]", (_, event) => {
  if (event.altKey || followKey(event)) return;
  const undoes = event.key === "Backspace" ||
    (event.key === "z" && (event.ctrlKey || event.metaKey));
  if ([" ", "Enter"].includes(event.key) && cellAt(cursor.square)) send(`move ${cursor.square}`);
  else if (undoes) send("back");
  else return;
  event.preventDefault();
});

on("submit", "#typed", (/** @type {HTMLFormElement} */ form, event) => {
  event.preventDefault();
  const { square } = valuesOf(form);
  if (/[a-z]\d/i.test(square)) send("view labels=chess");
  send(`type ${square}`);
  form.reset();
});

on("click", "#to-editor", () => $("#tabs a").click());

when("queued", () => notify(""));
when("changed", () => {
  const { puzzle, linkable, game } = state.screen;
  // Each puzzle is one entry in the history, so that Back returns to the last.
  const push = Boolean(shown.puzzle) && puzzle !== shown.puzzle && history.state !== null;
  writeAddress(here().address, { linkable, push });
  shown.puzzle = puzzle;
  document.body.classList.toggle(
    "open-book",
    Boolean(game?.entry.reveals || store.setHere.read(puzzle)),
  );
});

open();
