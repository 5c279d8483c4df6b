// A game that is part of a set or of the course: whose it is, and keeping it with their others.

import { $, dataOf, embedded, find, make, on, root, valuesOf } from "../../core/dom.js";
import { notify } from "../../core/notices.js";
import { drained, send } from "../../core/outbox.js";
import { here, state, when } from "../../core/state.js";
import {
  ASK,
  describe,
  isFinished,
  namedIn,
  newPupil,
  nextToDo,
  pupilsOf,
  queryOf,
  Work,
} from "../../core/work.js";
import { openDialog } from "../parts/dialogs.js";

/** @import { Entry, Run } from "../../core/store.js" */
/** @import { About } from "../../core/work.js" */

const visit = {
  /** Tells one exercise of one run from another. */
  place: "",
  /** The place that the page last asked to leave. If it is still there, that was refused. */
  left: "",
  /** @type {Work | null} none until it is known whose game this is */
  work: null,
  /** The attempt as it was last seen, so that a change is known for the pupil's own doing. */
  attempt: "",
  /** @type {((pupil: Run | string) => void) | null} takes a kept run, or a new pupil's name */
  answer: null,
};

const placeOf = (/** @type {About | null | undefined} */ about) =>
  about ? `${about.key} ${about.position} ${about.who}` : "";

/** @param {Run} run */
function carryOnButton(run) {
  const done = `${run.entries.filter(isFinished).length} of ${run.entries.length} done`;
  const day = new Date(run.at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const button = make("button", {
    type: "button",
    textContent: run.name ? `Carry on as ${run.name} ` : "Carry on ",
    onclick: () => visit.answer?.(run),
  });
  button.append(make("small", { textContent: `${done}, ${day}` }));
  return button;
}

/**
 * @param {Run[]} pupils
 * @returns {Promise<Run | string>}
 */
function askWho(pupils) {
  $("#pupils").replaceChildren(...pupils.map(carryOnButton));
  openDialog("whose");
  return new Promise((resolve) => (visit.answer = resolve));
}

on("submit", "#someone-else", (/** @type {HTMLFormElement} */ form, event) => {
  event.preventDefault();
  visit.answer?.(valuesOf(form).name.trim());
});
// It closes only for an answer, since a move must be somebody's.
$("#whose").addEventListener("close", () => visit.answer && openDialog("whose"));

/**
 * Null if the game is someone else's, to be looked at and not kept.
 * @param {About} about
 * @param {Entry} entry
 * @returns {Promise<Run | string | null>}
 */
async function whose(about, entry) {
  const pupils = await pupilsOf(about.key);
  const named = pupils.find(({ who }) => who === about.who);
  if (named) return named;
  if (about.isCourse && entry.moves) return null;
  if (!pupils.length || !["", ASK].includes(about.who)) return "";
  if (about.isCourse && !about.who && pupils.length === 1) return pupils[0];
  const pupil = await askWho(pupils);
  visit.answer = null;
  /** @type {HTMLDialogElement} */ ($("#whose")).close();
  if (typeof pupil !== "string" || !pupil) return pupil;
  return pupils.find(({ name }) => name.toLowerCase() === pupil.toLowerCase()) ?? pupil;
}

/**
 * The pupil's own replay stays. Any other attempt gives way to the best that is kept.
 * @type {(about: About, entry: Entry, run: Run) => Entry}
 */
function toShow(about, entry, { entries, playing, position }) {
  const best = entries[position];
  if (position !== about.position) return best;
  const isReplay = playing[position] === entry.moves || about.isCourse;
  return isFinished(best) && isReplay ? entry : best;
}

/** Have the address hold all the pupil's work, so that it opens on any computer. */
function carry() {
  const { game } = state.screen;
  if (!visit.work || !game?.run) return;
  const { run } = visit.work;
  const shown = toShow(game.run, game.entry, run);
  const entries = run.entries.with(run.position, shown);
  const { who, name, position, isCourse, carried } = game.run;
  const holdsAll = name === run.name && entries.every(({ moves }, at) => moves === carried[at]);
  const isThere = who === run.who && position === run.position;
  if (isThere && queryOf(shown) === queryOf(game.entry) && (isCourse || holdsAll)) return;
  visit.left = visit.place;
  visit.place = placeOf({ ...game.run, who: run.who, position: run.position });
  visit.attempt = queryOf(shown);
  send(`carry ${JSON.stringify({ ...run, entries })}`);
}

/** @type {(about: About, entry: Entry) => Promise<void>} */
async function arrive(about, entry) {
  const [address, place] = [here().address, visit.place];
  const pupil = await whose(about, entry);
  if (pupil === null) return;
  const isNew = typeof pupil === "string";
  const work = new Work(about, isNew ? namedIn(about) || newPupil() : pupil.who);
  if (isNew || !about.name || about.name === pupil.name || pupil.who === about.who) {
    const differs = (/** @type {string} */ moves, /** @type {number} */ at) =>
      moves && at !== about.position && moves !== work.run.entries[at].moves;
    if (about.carried.some(differs)) work.mergeAll(await describe(address));
    work.merge(about.position, entry, false);
  }
  await drained();
  if (visit.place !== place || !state.screen.game) return;
  if (isNew && pupil) work.update({ name: pupil }, true);
  const resumes = !isNew && about.who === ASK;
  const isAtEnd = resumes && [pupil.position, nextToDo(pupil)].includes(about.total);
  work.update({ position: resumes && !isAtEnd ? nextToDo(pupil) : about.position });
  if (isAtEnd) return goToOverview(work.run.who);
  visit.work = work;
  showName(work.run.name);
  keep(); // whatever was played meanwhile
  carry();
}

/**
 * Once given it stays, or the next pupil would put their own name on this one's work.
 * @param {string} name
 */
const showName = (name) => Object.assign($("#pupil input"), { value: name, readOnly: name !== "" });

/** @param {string} who */
function goToOverview(who) {
  const url = new URL(
    String(find("[data-overview]")?.getAttribute("href")),
    location.origin + root,
  );
  url.searchParams.set("who", who);
  location.replace(url);
}

function keep() {
  const { game } = state.screen;
  if (!visit.work || !game?.run || placeOf(game.run) !== visit.place) return;
  const isWork = queryOf(game.entry) !== visit.attempt;
  visit.attempt = queryOf(game.entry);
  visit.work.merge(game.run.position, game.entry, isWork);
}

when("changed", () => {
  const { game } = state.screen;
  if (embedded || !game) return;
  if (placeOf(game.run) === visit.place) {
    visit.left = "";
    return keep();
  }
  if (state.queue.length || (visit.left && placeOf(game.run) === visit.left)) return;
  Object.assign(visit, { place: placeOf(game.run), work: null, attempt: queryOf(game.entry) });
  if (game.run) arrive(game.run, game.entry).catch((error) => notify(error.message));
});

on("change", "#pupil input", (/** @type {HTMLInputElement} */ field) => {
  visit.work?.update({ name: field.value.trim() }, true);
  showName(field.value.trim());
});

on("click", "#pupil button", async () => {
  await drained();
  location.assign(dataOf($(".progress"), "asking"));
});
