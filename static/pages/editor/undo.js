// Undo and redo, a stroke at a time. Each stroke is also one entry in the browser's history.

import { writeAddress } from "../../core/address-bar.js";
import { $, targetOf } from "../../core/dom.js";
import { enable } from "../../core/focus.js";
import { send } from "../../core/outbox.js";
import { here, state, when } from "../../core/state.js";
import { store } from "../../core/store.js";

/** @import { Events } from "../../core/state.js" */

const MOST_CHARACTERS = 30_000_000;

const past = {
  /** @type {string[]} */
  puzzles: [],
  position: 0,
  /** The one in the address bar. */
  written: "",
  /** @type {number | undefined} */
  lastStroke: undefined,
};

/** @param {Events["visited"]} visit */
function record({ address, restore, stroke, cause }) {
  const continues = stroke !== undefined && stroke === past.lastStroke;
  // An old entry that arrives late must not overwrite the one the user has since gone to.
  if (!state.queue.some((item) => item.cause === "history")) {
    const push = restore !== past.written && !continues && (!cause || cause === "retrace");
    writeAddress(address, { push, linkable: state.screen.linkable });
    past.written = restore;
  }
  const { puzzles, position } = past;
  if ((cause && cause !== "history") || restore === puzzles[position]) return;
  const beside = [position - 1, position + 1].find((index) => puzzles[index] === restore);
  if (cause === "history" && beside !== undefined) return void (past.position = beside);
  const most = Math.max(2, Math.floor(MOST_CHARACTERS / restore.length));
  past.puzzles = [...puzzles.slice(0, continues ? position : position + 1), restore].slice(-most);
  past.position = past.puzzles.length - 1;
  past.lastStroke = stroke;
}

when("opened", () => {
  const { puzzles, position } = store.undo.read();
  past.puzzles = puzzles.map((address) => address.replace(/\?$/, "")); // as they were once kept
  past.position = position;
  past.written = here().restore;
  record(here());
  when("visited", record);
});

// So that undo survives a reload, a visit to Watch or Play, or opening an example.
addEventListener("pagehide", () => {
  if (past.puzzles.length) store.undo.write({ puzzles: past.puzzles, position: past.position });
});

/** @param {number} way */
function retrace(way) {
  send(() => {
    past.position = Math.min(Math.max(past.position + way, 0), past.puzzles.length - 1);
    past.lastStroke = undefined;
    return `load ${past.puzzles[past.position]}`;
  }, { cause: "retrace" });
}

/**
 * Undo a stroke that was never meant, leaving nothing to redo.
 * @param {number} stroke
 */
export function takeBack(stroke) {
  send(() => {
    if (stroke === past.lastStroke) {
      past.puzzles.pop();
      past.position = past.puzzles.length - 1;
      past.lastStroke = undefined;
    }
    return `load ${past.puzzles[past.position]}`;
  }, { cause: "take back" });
}

function showButtons() {
  const retracing = state.queue.some((item) => item.cause === "retrace");
  enable($("#undo"), past.position > 0 || state.queue.length > 0);
  enable($("#redo"), past.position < past.puzzles.length - 1 || retracing);
}

when("queued", showButtons);
when("changed", showButtons);
$("#undo").addEventListener("click", () => retrace(-1));
$("#redo").addEventListener("click", () => retrace(1));

addEventListener("keydown", (event) => {
  const typing = targetOf(event).matches(
    "textarea, input:not([type=radio], [type=checkbox]), dialog *",
  );
  const key = event.key.toLowerCase();
  if (typing || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
  event.preventDefault();
  retrace(key === "y" || event.shiftKey ? 1 : -1);
});
