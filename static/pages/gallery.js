// The gallery shows how far the latest pupil has come in the course.

import { $, $$, make } from "../core/dom.js";
import { store } from "../core/store.js";
import { isFinished, nextToDo } from "../core/work.js";

const MOST_STARS = 3;

/** @param {number} stars */
const starsMark = (stars) =>
  make("span", {
    className: "stars",
    role: "img",
    ariaLabel: `Passed, with ${stars} of ${MOST_STARS} stars`,
    textContent: `✓ ${"★".repeat(stars).padEnd(MOST_STARS, "☆")}`,
  });

function showProgress() {
  const [run, another] = store.runs("course").read();
  if (!run) return;
  /** @type {HTMLAnchorElement[]} */
  const [overview, ...lessons] = $$("#course-progress a, ul.course a");
  const forPupil = (/** @type {HTMLAnchorElement} */ link) => {
    const url = new URL(link.href);
    url.searchParams.set("who", run.who);
    return url.href;
  };
  // Where there are several pupils, a lesson asks who is opening it.
  for (const link of [overview, ...(another ? [] : lessons)]) link.href = forPupil(link);
  $$(".stars").forEach((old) => old.remove());
  run.entries.forEach((entry, index) => {
    if (isFinished(entry)) lessons[index].append(starsMark(Math.max(entry.stars, 1)));
  });
  const passed = `${run.entries.filter(isFinished).length} of ${lessons.length}`;
  const next = lessons[nextToDo(run)] ?? overview;
  /** @type {HTMLAnchorElement} */
  const onward = $("#continue a");
  onward.href = forPupil(next);
  $("[aria-hidden]", onward).replaceChildren(
    $("svg", lessons[nextToDo(run)] ?? lessons[lessons.length - 1]).cloneNode(true),
  );
  $(".hint", onward).textContent = `${run.name ? `${run.name}: ` : ""}${passed} lessons passed`;
  $("#continue").hidden = $("#course-progress").hidden = false;
}

// Also when Back brings this page out of the browser's cache.
addEventListener("pageshow", showProgress);
showProgress();
