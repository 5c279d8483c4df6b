// The Import dialog, and what is pasted or dropped on the page.

import { $, find, on, targetOf } from "../../core/dom.js";
import { notify, showProblem, waitFor } from "../../core/notices.js";
import { onHtmx, refusal } from "../../core/transport.js";
import { openDialog } from "../parts/dialogs.js";
import { takeAnswerFiles } from "./checking.js";
import { filesIn } from "./dropping.js";

/** @import { Context } from "../../core/transport.js" */

/** @type {HTMLFormElement} */
const form = $("#import-form");
/** @type {HTMLTextAreaElement} */
const text = $("[name=text]", form);
/** @type {HTMLInputElement} */
const file = $("[name=file]", form);

const preview = {
  /** @type {Context | null} */
  latest: null,
  /** @type {WeakMap<Context, () => void>} ends the wait for each request */
  endings: new WeakMap(),
  changes: 0,
  changesSent: 0,
  changesShown: 0,
  pressedEarly: false,
};

// The paste and the file are one box: the newer replaces the older, and its legend.
on("input", "#import-form [name=text], #import-form [name=file]", (field) => {
  (field === text ? file : text).value = "";
  if (field === file) $("#preview").replaceChildren();
});

/** @param {string | FileList} brought */
function bring(brought) {
  openDialog("import");
  $("#preview").replaceChildren();
  if (typeof brought === "string") text.value = brought;
  else file.files = brought;
  (typeof brought === "string" ? text : file).dispatchEvent(new Event("input", { bubbles: true }));
}

$("#import").addEventListener("close", () => {
  form.reset();
  preview.pressedEarly = false;
  $("#preview").replaceChildren();
});

// A press on "Use this board" waits until the preview has caught up with the form.
form.addEventListener("input", () => (preview.changes += 1));
form.addEventListener("click", (event) => {
  if (preview.changesShown === preview.changes || !targetOf(event).closest("[data-edit]")) return;
  preview.pressedEarly = true;
  event.stopPropagation();
});

onHtmx(form, "before:request", (context) => {
  Object.assign(preview, { latest: context, changesSent: preview.changes });
  /** @type {Promise<void>} */
  const ended = new Promise((resolve) => preview.endings.set(context, resolve));
  waitFor(ended, "Waiting for the server to read it…");
});

onHtmx(form, "finally:request", (context) => {
  preview.endings.get(context)?.();
  if (context !== preview.latest || preview.changesSent !== preview.changes) return;
  preview.changesShown = preview.changes;
  if (preview.pressedEarly) find("#preview [data-edit]")?.click();
  preview.pressedEarly = false;
});

for (const type of ["response:error", "error"]) {
  onHtmx(form, type, (context) => {
    if (context !== preview.latest) return; // it was given up for a newer one
    showProblem($("#preview"), refusal(context?.text), () => form.requestSubmit());
  });
}

addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});

addEventListener("drop", async (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  const [files, carrier] = [await filesIn(event.dataTransfer), new DataTransfer()];
  if (!files.length) return notify("That folder has no files in it.");
  if (find("#check[open]") || (files.length > 1 && !find("dialog[open]"))) {
    return takeAnswerFiles(files);
  }
  carrier.items.add(files[0]);
  bring(carrier.files);
});

document.addEventListener("paste", (event) => {
  if (!event.clipboardData || find("dialog[open]:not(#import)")) return;
  const pasted = event.clipboardData.getData("text");
  if (!pasted && event.clipboardData.files.length) bring(event.clipboardData.files);
  else if (pasted && !targetOf(event).matches("input, textarea")) bring(pasted);
  else return;
  event.preventDefault();
});
