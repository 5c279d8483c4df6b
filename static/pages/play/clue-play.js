// Typing in a clue puzzle: on a square, or into the pad. The server says what a number does.

import { squareOf } from "../../board/grid.js";
import { $, find, isShortcut, on, targetOf } from "../../core/dom.js";
import { send } from "../../core/outbox.js";
import { state, when } from "../../core/state.js";

/** @type {Record<string, string>} */
const PAD_KEYS = { "+": "pen higher", "=": "pen higher", "-": "pen lower" };

/** Numbers that are not finished yet: on a square, and in the pad. */
const typing = {
  cell: /** @type {HTMLElement | null} */ (null),
  digits: "",
  pen: /** @type {string | null} */ (null),
};

/** @type {(cell: HTMLElement | null, digits: string) => void} */
function showTyping(cell, digits) {
  typing.cell?.removeAttribute("data-typing");
  Object.assign(typing, { cell: digits ? cell : null, digits });
  typing.cell?.setAttribute("data-typing", digits);
}

function writeTyped() {
  const { cell, digits } = typing;
  if (!cell) return;
  showTyping(null, "");
  send(`write ${squareOf(cell)} ${digits}`);
}

/** @type {(cell: HTMLElement, digit: string) => void} */
function addDigit(cell, digit) {
  showTyping(cell, typing.digits + digit);
  const couldGoOn = Number(typing.digits + "0") <= Number($("#pen").dataset.last);
  if (!couldGoOn || typing.digits === "0") writeTyped();
}

/**
 * Acts on the key if it is one for clue puzzles, and says whether it was.
 * @type {(cell: HTMLElement, key: string) => boolean}
 */
function takeKey(cell, key) {
  if (/^[0-9]$/.test(key)) addDigit(cell, key);
  else if (typing.cell && ["Enter", " "].includes(key)) writeTyped();
  else if (typing.cell && key === "Backspace") showTyping(cell, typing.digits.slice(0, -1));
  else if (typing.cell && ["Escape", "Delete"].includes(key)) showTyping(null, "");
  else if (key === "Delete") send(`erase ${squareOf(cell)}`);
  else if (!typing.cell && key in PAD_KEYS) send(PAD_KEYS[key]);
  else return false;
  return true;
}

// This captures, so that the keys it takes never reach the ordinary game.
$("#board").addEventListener("keydown", (event) => {
  const cell = targetOf(event);
  if (!find("#pen:enabled") || isShortcut(event) || !cell.dataset.square) return;
  if (!takeKey(cell, event.key)) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

on("focusout", "#board [role=gridcell]", writeTyped);

on("focusin", "#pen", (/** @type {HTMLInputElement} */ field) => field.select());
on("input", "#pen", (/** @type {HTMLInputElement} */ field) => (typing.pen = field.value));

// A tap on a square takes the focus, and so sends the number before the tap itself.
function sendPen() {
  if (typing.pen !== null) send(`pen ${typing.pen.trim()}`);
  typing.pen = null;
}

on("focusout", "#pen", sendPen);
on("keydown", "#pen", (_, event) => event.key === "Enter" && sendPen());

// A reply redraws the squares and the pad, over what is being typed and what was refused.
when("changed", () => {
  showTyping(typing.cell, typing.digits);
  /** @type {HTMLInputElement | null} */
  const field = find("#pen");
  if (field && (typing.pen !== null || !state.queue.length)) {
    field.value = typing.pen ?? field.defaultValue;
    if (typing.pen === null && field === document.activeElement) field.select();
  }
});
