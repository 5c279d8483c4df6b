// Building a set. The address holds it, and the browser keeps the one last changed.

import { $, dataOf, find, on, valuesOf } from "../../core/dom.js";
import { copy } from "../../core/notices.js";
import { store } from "../../core/store.js";
import { fill, fragment, settled } from "./content.js";

const set = { code: "" };

/**
 * @param {string} edit
 * @param {Record<string, string>} fields
 * @param {"pushState" | "replaceState"} record
 */
async function change(edit, fields = {}, record = "pushState") {
  if (!(await fill("/sets", () => ({ ...fields, code: set.code, edit })))) return false;
  set.code = dataOf($("#set"), "code");
  history[record](null, "", `#${set.code}`);
  if (edit) store.draftSet.write(set.code);
  return true;
}

async function open() {
  const added = new URLSearchParams(fragment()).get("add");
  set.code = added || !fragment() ? store.draftSet.read() : fragment();
  if (!(await change("", {}, "replaceState"))) return void (set.code = "");
  if (added) await change(`add ${added}`, {}, "replaceState");
}

on("click", "[data-change]", async (button) => {
  const [verb, number] = dataOf(button, "change").split(" ");
  await change(dataOf(button, "change"));
  const moved = Number(number) + ({ up: -1, down: 1 }[verb] ?? NaN);
  find(`[data-change="${verb} ${moved}"]:enabled`)?.focus();
});

on("change", "[data-grade]", (/** @type {HTMLSelectElement} */ select) => {
  change(`grade ${select.dataset.grade} ${select.value}`);
});
on(
  "change",
  "#set-title",
  (/** @type {HTMLInputElement} */ field) => change(`title ${field.value}`),
);

on("submit", "#make", (/** @type {HTMLFormElement} */ form, event) => {
  event.preventDefault();
  change("make", valuesOf(form));
});

on("submit", "[data-adds]", async (/** @type {HTMLFormElement} */ form, event) => {
  event.preventDefault();
  if ((await change(`add ${valuesOf(form).links}`)) && find("textarea", form)) form.reset();
});

// A title that has just been typed must reach the links before one is used.
on("click", "#copy-set", async () => {
  await settled();
  copy(String($("#set-link").getAttribute("value")), "Link copied.");
});

on("click", "#set a", async (/** @type {HTMLAnchorElement} */ link, event) => {
  if (event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  await settled();
  location.assign(link.href);
});

addEventListener("popstate", async () => {
  await open();
  store.draftSet.write(set.code);
});

open();
