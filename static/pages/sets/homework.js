// The end of a set: what was done, and the link that hands it in.

import { $, dataOf, find, on, root, valuesOf } from "../../core/dom.js";
import { copy } from "../../core/notices.js";
import { store } from "../../core/store.js";
import { fill, fragment } from "./content.js";

const kept = () => store.homework(dataOf($("#homework"), "key"));

async function show(fields = {}) {
  if (!(await fill("/homework", () => ({ code: fragment(), ...fields })))) return false;
  const address = dataOf($("#homework"), "address");
  history.replaceState(null, "", root + address);
  kept().write(address);
  return true;
}

on("submit", "#hand-in", async (/** @type {HTMLFormElement} */ form, event) => {
  event.preventDefault();
  const link = (await show(valuesOf(form))) && find("#result")?.getAttribute("value");
  if (link) copy(link, "Copied. Now send it to your coach.");
});

on("click", "#afresh", (/** @type {HTMLAnchorElement} */ link, event) => {
  event.preventDefault();
  if (!confirm("This clears the moves that this browser has kept. Start again?")) return;
  kept().write("");
  location.replace(link.href);
});

on("click", "[data-onward]", (/** @type {HTMLAnchorElement} */ link, event) => {
  event.preventDefault();
  kept().write(String(link.getAttribute("href")).slice(root.length));
  location.replace(link.href);
});

addEventListener("hashchange", () => show());
show();
