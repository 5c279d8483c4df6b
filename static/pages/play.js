// The Play view. The server knows the rules; this only says which square was chosen.

import "./parts/controls.js";
import "./play/clue-play.js";
import "./play/resuming.js";
import "./play/run.js";
import "./play/viewing.js";
import { cellAt, cursor, followKey, moveCursor, squareOf, squareUnder } from "../board/grid.js";
import { onGesture } from "../board/pointer.js";
import { writeAddress } from "../core/address-bar.js";
import { $, find, make, on, setVariables, valuesOf } from "../core/dom.js";
import { notify } from "../core/notices.js";
import { open, send } from "../core/outbox.js";
import { here, state, when } from "../core/state.js";
import { store } from "../core/store.js";
import { download } from "../core/transport.js";

const shown = { puzzle: "" };

// The knight can be carried to its square. A press alone is a click, and is heard below.
onGesture((down) => {
  const from = squareUnder(down);
  if (!cellAt(from)?.hasAttribute("data-knight") || find("#pen") || state.screen.game?.viewing) {
    return null;
  }
  const carried = make("span", { className: "carried" });
  const drop = () => {
    carried.remove();
    cellAt(from)?.classList.remove("lifted");
  };
  return {
    move(point) {
      const { left, top } = $("#board .frame").getBoundingClientRect();
      setVariables(carried, { x: `${point.clientX - left}px`, y: `${point.clientY - top}px` });
      $("#board .frame").append(carried);
      cellAt(from)?.classList.add("lifted");
    },
    end(point) {
      drop();
      const to = squareUnder(point);
      if (cellAt(to) && String(to) !== String(from)) send(`move ${to}`);
    },
    takeBack: drop,
  };
});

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

on("click", "#save-game", () => download("/export", { address: here().address, format: "html" }));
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
