// Marking. What was pasted is kept for the life of the tab, so that a reload loses nothing.

import { $, dataOf, on } from "../../core/dom.js";
import { store } from "../../core/store.js";
import { download } from "../../core/transport.js";
import { fill, fragment } from "./content.js";

/** @type {HTMLTextAreaElement} */
const box = $("#links");
const paste = { timer: 0, marked: "" };

function mark() {
  store.pastedResults.write(box.value);
  fill("/results", () => ({ links: paste.marked = box.value }));
}

function open() {
  if (fragment() && !box.value.includes(location.hash)) box.value += `${location.href}\n`;
  if (box.value) mark();
}

box.addEventListener("input", () => {
  clearTimeout(paste.timer);
  paste.timer = setTimeout(mark, 200);
});

on("click", "[data-table]", (button) => {
  download("/results.csv", { links: paste.marked, table: dataOf(button, "table"), tries: "1" });
});

addEventListener("hashchange", open);
box.value = store.pastedResults.read();
open();
