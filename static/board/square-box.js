// The little box in which a square's clue or letter is typed.

import { $, $$ } from "../core/dom.js";
import { send } from "../core/outbox.js";
import { cellAt, followKey, moveCursor, squareOf } from "./grid.js";

/** @type {HTMLInputElement} */
const box = $("#clue");
const editing = { square: /** @type {number[] | null} */ (null), mark: "clue" };
/** @type {Record<string, {verb: string, inputMode: string, ariaLabel: string}>} */
export const TYPED_MARKS = {
  clue: { verb: "number", inputMode: "numeric", ariaLabel: "Clue: this square's step" },
  letter: { verb: "letter", inputMode: "text", ariaLabel: "This square's letter or syllable" },
};

/**
 * @param {HTMLElement} cell
 * @param {string} mark
 * @param {string} [typed] its first character
 */
export function openBox(cell, mark, typed) {
  const { left, top, width, height } = cell.getBoundingClientRect();
  const { inputMode, ariaLabel } = TYPED_MARKS[mark];
  Object.assign(editing, { square: squareOf(cell), mark });
  Object.assign(box, {
    value: typed ?? cell.dataset[mark] ?? "",
    inputMode,
    ariaLabel,
    hidden: false,
  });
  box.style.left = `${scrollX + left + width / 2}px`;
  box.style.top = `${scrollY + top + height / 2}px`;
  box.focus();
  if (typed === undefined) box.select();
}

export function closeBox({ keep = true, refocus = false } = {}) {
  const { square, mark } = editing;
  if (!square) return;
  editing.square = null;
  const typed = box.value.trim();
  if (keep && typed !== (cellAt(square)?.dataset[mark] ?? "")) {
    send(`${TYPED_MARKS[mark].verb} ${square} ${typed}`);
  }
  moveCursor(square, { focus: refocus });
  box.hidden = true;
}

/** @param {number[]} square Letters are typed in reading order, so go to the next open one. */
function moveOn(square) {
  const open = $$("[role=gridcell]:not([data-barrier])");
  const next = open[open.findIndex((cell) => cell === cellAt(square)) + 1];
  if (next) moveCursor(squareOf(next), { focus: true });
}

box.addEventListener("blur", () => closeBox());
box.addEventListener("keydown", (event) => {
  if (event.isComposing || !/^(Enter|Escape|Tab|Arrow)/.test(event.key)) return;
  const { square, mark } = editing;
  closeBox({ keep: event.key !== "Escape", refocus: true });
  if (square && mark === "letter" && event.key === "Enter") moveOn(square);
  if (!followKey(event)) event.preventDefault();
});
