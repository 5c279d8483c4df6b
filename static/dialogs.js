// Import, Share, Check and Make.

import { ask, drained, events, queue, state, stateFields } from "./outbox.js";
import { $, $$, headers, notify, on, post, refusal, root } from "./page.js";

const importForm = $("#import-form");

function openDialog(id) {
  if (!$(`#${id}`).open) $(`#${id}`).showModal();
}

let linksLag = false; // behind the title that is being typed
let pressedEarly = null;

async function refreshShare() {
  await drained();
  const { title } = state.fields;
  const reply = await post("/share", "#sharing", stateFields()).finished;
  if (reply.status >= 400) notify(reply.message);
  if (reply.status !== 200 || queue.length || title !== state.fields.title) return;
  linksLag = false;
  pressedEarly?.click();
  pressedEarly = null;
}

on("click", "[data-open]", ({ dataset }) => {
  openDialog(dataset.open);
  if (dataset.open !== "share") return;
  $("#sharing").replaceChildren();
  refreshShare();
});

events.addEventListener("changed", () => {
  if ($("#share").open && !queue.length) refreshShare();
});

on("click", "[data-close]", (button) => button.closest("dialog").close());

on("submit", "[data-task]", (form, event) => {
  event.preventDefault();
  form.closest("dialog").close();
  ask({ ...Object.fromEntries(new FormData(form)), task: form.dataset.task });
  $("#stage").scrollIntoView({ block: "nearest" });
});

// The links follow the title as it is typed, and a press on one waits until they have.
on("input", "#share [data-sends]", (field) => {
  linksLag = true;
  field.dispatchEvent(new Event("change", { bubbles: true }));
});

$("#sharing").addEventListener("click", (event) => {
  if (!linksLag) return;
  pressedEarly = event.target.closest("a, button");
  event.preventDefault();
  event.stopPropagation();
});

on("click", "[data-download]", async ({ dataset }) => {
  await drained();
  const body = new URLSearchParams({ ...stateFields(), format: dataset.download });
  const reply = await fetch(`${root}/export`, { method: "POST", body, headers }).catch(() => null);
  if (!reply?.ok) return notify(refusal(await reply?.text()));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await reply.blob());
  link.download = reply.headers.get("Content-Disposition").split("filename=")[1];
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
});

// The paste and the file are one box: the newer replaces the older, and its legend.
on("input", "#import-form [name=text], #import-form [name=file]", (field) => {
  importForm.elements[field.name === "text" ? "file" : "text"].value = "";
  $$("#preview [data-edit]").forEach((button) => (button.disabled = true));
  if (field.name === "file") $("#preview").replaceChildren();
});

function bring(name, property, value) {
  openDialog("import");
  $("#preview").replaceChildren();
  importForm.elements[name][property] = value;
  importForm.elements[name].dispatchEvent(new Event("input", { bubbles: true }));
}

$("#import").addEventListener("close", () => {
  importForm.reset();
  $("#preview").replaceChildren();
});

for (const type of ["htmx:response:error", "htmx:error"]) {
  importForm.addEventListener(type, ({ detail: { ctx } }) => {
    const problem = Object.assign(document.createElement("p"), { className: "problem" });
    problem.textContent = refusal(ctx?.text);
    $("#preview").replaceChildren(problem);
  });
}

addEventListener("dragover", (event) => {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
});

addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  bring("file", "files", event.dataTransfer.files);
});

addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text");
  const { files } = event.clipboardData;
  if ($("dialog[open]:not(#import)")) return;
  if (!text && files.length) bring("file", "files", files);
  else if (text && !event.target.matches("input, textarea")) bring("text", "value", text);
  else return;
  event.preventDefault();
});
