// Marking. What was pasted is kept for the life of the tab, so that a reload loses nothing.

import { $, $$, dataOf, on } from "../../core/dom.js";
import { notify } from "../../core/notices.js";
import { store } from "../../core/store.js";
import { download } from "../../core/transport.js";
import { fill, fragment } from "./content.js";

const MOST_FILE_BYTES = 2 ** 20;

/** @type {HTMLTextAreaElement} */
const box = $("#links");
const paste = { timer: 0, marked: "" };

function showOverflow() {
  for (const holder of $$(".scrolls")) {
    const hidesSome = holder.scrollWidth > holder.clientWidth + 1;
    holder.closest("section")?.classList.toggle("overflows", hidesSome);
  }
}

function mark() {
  store.pastedResults.write(box.value);
  fill("/results", () => ({ links: paste.marked = box.value }));
}

/** @param {string} text */
function add(text) {
  box.value += `${box.value && !box.value.endsWith("\n") ? "\n" : ""}${text.trim()}\n`;
}

function open() {
  if (fragment() && !box.value.includes(location.hash)) add(location.href);
  if (box.value) mark();
}

/** @param {Iterable<File>} files */
async function addFiles(files) {
  for (const file of [...files]) {
    if (file.size > MOST_FILE_BYTES) notify(`${file.name} is too large to be a result.`);
    else add(`${file.name}: ${await file.text()}`);
  }
  mark();
}

box.addEventListener("input", () => {
  clearTimeout(paste.timer);
  paste.timer = setTimeout(mark, 200);
});

on("change", "#files", async (/** @type {HTMLInputElement} */ field) => {
  await addFiles(field.files ?? []);
  field.value = "";
});

on("dragover", "body", (_, event) => event.preventDefault());
on("drop", "body", (_, event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  addFiles(event.dataTransfer.files);
});

on("click", "[data-table]", (button) => {
  download("/results.csv", { links: paste.marked, table: dataOf(button, "table"), tries: "1" });
});

document.addEventListener("htmx:after:swap", showOverflow);
addEventListener("resize", showOverflow);
addEventListener("hashchange", open);
box.value = store.pastedResults.read();
open();
