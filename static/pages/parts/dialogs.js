// Opening and closing dialogs.

import { $, dataOf, on } from "../../core/dom.js";

/** @param {string} id */
export function openDialog(id) {
  /** @type {HTMLDialogElement} */
  const dialog = $(`#${id}`);
  if (!dialog.open) dialog.showModal();
}

on("click", "[data-open]", (button) => openDialog(dataOf(button, "open")));
on("click", "[data-close]", (button) => button.closest("dialog")?.close());
