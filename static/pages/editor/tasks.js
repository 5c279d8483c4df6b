// The dialogs that ask something once: Make and Check.

import { $, dataOf, on, valuesOf } from "../../core/dom.js";
import { notify } from "../../core/notices.js";
import { ask } from "../../core/outbox.js";
import { answerToCheck } from "./checking.js";

on("submit", "[data-task]", async (/** @type {HTMLFormElement} */ form, event) => {
  event.preventDefault();
  const task = dataOf(form, "task");
  try {
    ask({ ...valuesOf(form), task, ...(task === "check" && await answerToCheck()) });
  } catch (problem) {
    return notify(String(problem));
  }
  form.closest("dialog")?.close();
  $("#stage").scrollIntoView({ block: "nearest" });
});
