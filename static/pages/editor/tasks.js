// The dialogs that ask something once: Make and Check.
//
// Check's files go as bytes, so that the server decodes them as it does imports.

import { $, dataOf, on, valuesOf } from "../../core/dom.js";
import { notify } from "../../core/notices.js";
import { ask } from "../../core/outbox.js";

/** @type {HTMLTextAreaElement} */
const box = $("#check [name=answer]");
/** @type {HTMLInputElement} */
const picker = $("#answer-files");

// The paste and the files are one box: the newer replaces the older.
$("#check form").addEventListener("input", ({ target }) => {
  if (target === box) picker.value = "";
  if (target === picker) box.value = "";
  box.required = !picker.files?.length;
});

/** @param {FileList} files */
export function takeAnswerFiles(files) {
  picker.files = files;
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

on("submit", "[data-task]", async (/** @type {HTMLFormElement} */ form, event) => {
  event.preventDefault();
  /** @type {Record<string, string>} */
  const question = { ...valuesOf(form), task: dataOf(form, "task") };
  if (form.contains(picker) && picker.files?.length) {
    try {
      question.answer = (await Promise.all([...picker.files].map(lineFor))).join("\n");
      question.files = "true";
    } catch (problem) {
      return notify(String(problem));
    }
  }
  form.closest("dialog")?.close();
  ask(question);
  $("#stage").scrollIntoView({ block: "nearest" });
});
