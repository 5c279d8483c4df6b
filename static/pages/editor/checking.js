// The Check dialog, and the table of a class's verdicts, which stays until it is closed.
//
// Files go as bytes, so that the server decodes them as it does imports.

import { $, $$, dataOf, on } from "../../core/dom.js";
import { when } from "../../core/state.js";
import { store } from "../../core/store.js";
import { openDialog } from "../parts/dialogs.js";

/** @type {HTMLTextAreaElement} */
const box = $("#check [name=answer]");
/** @type {HTMLInputElement} */
const picker = $("#answer-files");
const table = $("#verdicts");

const selected = () => box.value.slice(box.selectionStart, box.selectionEnd).trim();

function showSelection() {
  const isPart = selected() && selected() !== box.value.trim();
  $("#check .primary").textContent = isPart ? "Check the selected part" : "Check";
}

// The paste and the files are one box: the newer replaces the older.
$("#check form").addEventListener("input", ({ target }) => {
  if (target === box) picker.value = "";
  if (target === picker) box.value = "";
  box.required = !picker.files?.length;
  showSelection();
});

for (const type of ["select", "selectionchange", "keyup", "pointerup"]) {
  box.addEventListener(type, showSelection);
}

/** @param {File[]} files */
export function takeAnswerFiles(files) {
  const carrier = new DataTransfer();
  for (const file of files) carrier.items.add(file);
  openDialog("check");
  picker.files = carrier.files;
  picker.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @type {(file: File) => Promise<string>} */
function lineFor(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    const name = file.name.replaceAll("\n", " ");
    reader.onload = () => resolve(`${String(reader.result).split(",")[1] ?? ""} ${name}`);
    reader.onerror = () => reject(`${name} could not be opened. Choose it again.`);
    reader.readAsDataURL(file);
  });
}

/** @returns {Promise<Record<string, string>>} */
export async function answerToCheck() {
  if (!picker.files?.length) {
    return { answer: selected() && selected() !== box.value.trim() ? selected() : box.value };
  }
  return { answer: (await Promise.all([...picker.files].map(lineFor))).join("\n"), files: "true" };
}

table.innerHTML = store.verdicts.read(); // as the server wrote it
const kept = { heading: table.firstElementChild };

when("changed", () => {
  if (table.firstElementChild === kept.heading) return;
  kept.heading = table.firstElementChild;
  store.verdicts.write(table.innerHTML);
  table.scrollIntoView({ block: "nearest" });
});

on("click", "#close-verdicts", () => {
  table.replaceChildren();
  store.verdicts.write("");
});

on("click", "#verdicts th a", (link) => {
  for (const row of $$("#verdicts tbody tr")) row.ariaCurrent = row.contains(link) ? "true" : null;
});

on("click", "[data-settle]", (button) => {
  openDialog("check");
  box.value = dataOf(button, "settle");
  box.dispatchEvent(new Event("input", { bubbles: true }));
});
