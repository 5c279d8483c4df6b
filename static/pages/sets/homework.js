// The overview of a set or of the course: what was done, and the link that hands it in.

import { $, dataOf, on, root, valuesOf } from "../../core/dom.js";
import { copy, showProblem } from "../../core/notices.js";
import { saveFile } from "../../core/transport.js";
import { describe, namedIn, newPupil, pupilsOf, Work } from "../../core/work.js";
import { fill } from "./content.js";

const page = { work: /** @type {Work | null} */ (null) };

async function show() {
  const values = () => ({ address: location.href, kept: JSON.stringify(page.work?.run) });
  if (!(await fill("/homework", values))) return false;
  history.replaceState(null, "", root + dataOf($("#homework"), "address"));
  return true;
}

async function open() {
  try {
    const about = await describe(location.href);
    const [latest] = await pupilsOf(about.key);
    const who = namedIn(about) || (about.isCourse && latest?.who) || newPupil();
    page.work = new Work(about, who);
    page.work.mergeAll(about);
    await show();
  } catch (error) {
    showProblem($("#content"), /** @type {Error} */ (error).message, open);
  }
}

/** Made again each time, since another tab may have solved more. */
async function resultLink() {
  /** @type {HTMLFormElement} */
  const form = $("#hand-in");
  const position = page.work?.run.entries.length;
  page.work?.update({ name: valuesOf(form).name.trim(), position }, true);
  if (!(await show()) || !page.work?.run.name) throw new Error("There is no result to copy.");
  return String($("#result").getAttribute("value"));
}

on("submit", "#hand-in", (_, event) => {
  event.preventDefault();
  copy(resultLink(), "Copied. Now send it to your coach.");
});

on("click", "#save-result", async (button) => {
  if (!/** @type {HTMLFormElement} */ ($("#hand-in")).reportValidity()) return;
  const link = await resultLink();
  saveFile(new Blob([`${link}\n`], { type: "text/plain" }), dataOf(button, "file"));
});

addEventListener("hashchange", open);
addEventListener("pageshow", (event) => event.persisted && open());
open();
