// The little box in which a square's clue is typed.

import { $ } from "../core/dom.js";
import { send } from "../core/outbox.js";
import { cellAt, followKey, moveCursor, squareOf } from "./grid.js";

/** @type {HTMLInputElement} */
const box = $("#clue");
const editing = { square: /** @type {number[] | null} */ (null) };

/**
 * @param {HTMLElement} cell
 * @param {string} [typed] its first digit
 */
export function editClue(cell, typed) {
  const { left, top, width, height } = cell.getBoundingClientRect();
  editing.square = squareOf(cell);
  box.value = typed ?? cell.dataset.clue ?? "";
  box.hidden = false;
  box.style.left = `${scrollX + left + width / 2}px`;
  box.style.top = `${scrollY + top + height / 2}px`;
  box.focus();
  if (typed === undefined) box.select();
}

export function closeClue({ keep = true, refocus = false } = {}) {
  const { square } = editing;
  if (!square) return;
  editing.square = null;
  const typed = box.value.trim();
  if (keep && typed !== (cellAt(square)?.dataset.clue ?? "")) send(`number ${square} ${typed}`);
  moveCursor(square, { focus: refocus });
  box.hidden = true;
}

box.addEventListener("blur", () => closeClue());
box.addEventListener("keydown", (event) => {
  if (!/^(Enter|Escape|Tab|Arrow)/.test(event.key)) return;
  closeClue({ keep: event.key !== "Escape", refocus: true });
  if (!followKey(event)) event.preventDefault();
});
