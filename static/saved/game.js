// A game, or a set of them, that is saved as one file.

import { $, $$, dataOf, find, make, on, valuesOf } from "../core/dom.js";
import { clashesOf, drawAttempt } from "./drawing.js";
import { keepPupil, pupilsAt } from "./keeping.js";
import { codeOf, resultCode } from "./result.js";
import { begin, legalMoves, numbersOf, refusal, routeOf, statusOf, winFrom } from "./walk.js";

/** @import { Attempt, GameData } from "./walk.js" */
/** @import { Pupil } from "./keeping.js" */
/**
 * @typedef {object} Verdict
 * @property {string} tone
 * @property {string} headline
 * @property {string} [detail]
 * @property {Record<string, () => void>} [offers] buttons, by label
 * @property {[number, string][]} [tints]
 * @property {Attempt} [shown] in place of the player's own
 */

const RANKS = ["untried", "unfinished", "over_par", "revealed", "solved"];
/** @type {{key: string, results: string, set: string, games: GameData[]}} */
const { key, results, set, games } = JSON.parse(String($("#data").textContent));
const sections = $$(".workbench");
const blankCells = sections.map((section) => $("[role=grid]", section).innerHTML);

/** @returns {Pupil} */
const newPupil = () => ({ who: `${Math.random()}`, name: "", position: 0, best: games.map(begin) });

const file = {
  pupil: newPupil(),
  attempt: begin(games[0]),
  /** @type {Attempt | null} what Restart put away */
  putAway: null,
  pen: { step: 0, way: 1, chosen: -1 },
  isRevealing: false,
};

const game = () => games[file.pupil.position];
const section = () => sections[file.pupil.position];
const status = () => statusOf(game(), file.attempt);
const isOver = () => RANKS.indexOf(status()) > 1;
const count = (/** @type {number} */ number, /** @type {string} */ noun) =>
  `${number} ${noun}${number === 1 ? "" : "s"}`;

/** A finished attempt gives way only to a better one, whichever tab made it. Help counts on. */
function keep() {
  const { pupil, attempt } = file;
  const stored = pupilsAt(key).find(({ who }) => who === pupil.who)?.best ?? pupil.best;
  const rank = (/** @type {number} */ at, /** @type {Attempt} */ one) =>
    Math.max(RANKS.indexOf(statusOf(games[at], one)), 1);
  pupil.best = stored.map((old, at) => {
    if (at !== pupil.position) return old;
    if (games.length === 1) return attempt; // nothing is handed in, so it is only the game in hand
    if (statusOf(games[at], old) === "solved") return old;
    const { route, entries } = rank(at, attempt) < rank(at, old) ? old : attempt;
    const hints = Math.max(old.hints, attempt.hints);
    return { route, entries, hints, reveals: Math.max(old.reveals, attempt.reveals) };
  });
  keepPupil(key, pupil);
}

/** @param {GameData} game */
function phraseOf({ words }) {
  const bytes = Uint8Array.from(atob(words?.phrase ?? ""), (one) => one.charCodeAt(0));
  return words ? `It spells ${new TextDecoder().decode(bytes)}.` : "";
}

/** @returns {Verdict} */
function standing() {
  const [{ sort, solution, task, praise }, { hints, entries }] = [game(), file.attempt];
  const route = routeOf(game(), file.attempt);
  const next = games.length > 1 ? { Next: () => go(1) } : undefined;
  const offers = { ...next, "Play again": ACTIONS.restart };
  if (status() === "over_par") {
    const headline = `You made ${count(route.length - 1, "move")}, but par is ${
      solution.length - 1
    }.`;
    return { tone: "undecided", headline, offers };
  }
  if (isOver()) {
    const helped = hints ? `Solved with ${count(hints, "hint")}.` : "";
    const help = status() === "revealed" ? "Finished, after seeing the solution." : helped;
    return {
      tone: help ? "helped" : "won",
      headline: help || "You did it!",
      detail: `${praise} ${phraseOf(game())}`,
      offers,
    };
  }
  if (sort === "numbers") {
    const numbers = numbersOf(game(), entries);
    const clashes = clashesOf(game(), numbers);
    const left = `${count(game().count - numbers.size, "square")} to go.`;
    return {
      tone: clashes.length ? "undecided" : "info",
      headline: clashes.length ? "The marked numbers do not fit together." : left,
      detail: `${task} Choose a number to go on from, then an empty square.`,
      tints: [[file.pen.chosen, "chosen"], ...tinting(clashes, "clash")],
    };
  }
  if (!route.length) {
    return { tone: "info", headline: "Choose a square to begin on.", detail: task };
  }
  const moves = legalMoves(game(), route);
  const soFar = route.length > 1 ? `${count(route.length - 1, "move")} so far.` : "Your move.";
  const headline = moves.length ? soFar : `${soFar} There is no move left.`;
  return {
    tone: "info",
    headline,
    detail: task,
    tints: tinting(game().legal ? moves : [], "legal"),
  };
}

/** @type {(places: number[], tint: string) => [number, string][]} */
const tinting = (places, tint) => places.map((place) => [place, tint]);

/** @param {Verdict} verdict */
function show({ tone, headline, detail = "", offers = {}, tints = [], shown } = standing()) {
  const focused = $$("[role=gridcell]", section()).findIndex((one) =>
    one === document.activeElement
  );
  $("[role=grid]", section()).innerHTML = blankCells[file.pupil.position];
  drawAttempt(section(), game(), shown ?? file.attempt, new Map(tints));
  const cells = $$("[role=gridcell]", section());
  cells[Math.max(focused, 0)].tabIndex = 0;
  cells[focused]?.focus({ preventScroll: true });
  file.isRevealing = Boolean(shown);
  Object.assign($(".headline", section()), {
    className: `headline ${tone}`,
    textContent: headline,
  });
  $(".detail", section()).textContent = detail;
  const buttons = Object.entries(offers).map(([textContent, onclick]) =>
    make("button", { type: "button", textContent, onclick })
  );
  $(".offers", section()).replaceChildren(...buttons);
  Object.assign(find(".pen", section()) ?? {}, { value: file.pen.step + game().first });
}

/** @param {Partial<Attempt>} changes */
function change(changes) {
  file.attempt = { ...file.attempt, ...changes };
  keep();
}

/** The next number that is missing, going the pen's way if that is open. */
function penFrom(/** @type {number} */ step, /** @type {number} */ chosen) {
  const [used, total] = [new Set(numbersOf(game(), file.attempt.entries).values()), game().count];
  const isOpen = (/** @type {number} */ one) => one >= 0 && one < total && !used.has(one);
  const { way: old } = file.pen;
  const way = !isOpen(step + old) && isOpen(step - old) ? -old : old;
  const onward = Array.from(
    { length: total },
    (_, n) => (step + way * (n + 1) + 2 * total) % total,
  );
  file.pen = { step: onward.find(isOpen) ?? 0, way, chosen };
}

/** @param {number} place */
function write(place) {
  const written = numbersOf(game(), file.attempt.entries).get(place);
  if (written !== undefined && place === file.pen.chosen) file.pen.way *= -1;
  if (written === undefined) change({ entries: tidied([place, file.pen.step]) });
  penFrom(written ?? file.pen.step, place);
}

/** A result holds at most four entries to a square, so those written over are then forgotten. */
function tidied(/** @type {number[]} */ entry) {
  const { entries } = file.attempt;
  const own = [...numbersOf(game(), entries)].filter(([place]) => !(place in game().pins));
  return [...(entries.length < 4 * game().count ? entries : own), entry];
}

/** @param {number} place */
function press(place) {
  const { route } = file.attempt;
  if (file.isRevealing || isOver() || place === route[route.length - 1]) return show();
  const isWritten = game().sort === "numbers";
  const refused = isWritten && game().moves[place] ? "" : refusal(game(), route, place);
  if (refused) return show({ ...standing(), tone: "impossible", headline: refused });
  if (isWritten) write(place);
  else change({ route: [...route, place] });
  show();
}

/** The attempt with only its first moves or entries. */
const cutTo = (/** @type {number} */ length) => ({
  ...file.attempt,
  route: file.attempt.route.slice(0, Math.max(length, game().given.length)),
  entries: file.attempt.entries.slice(0, Math.max(length, 0)),
});
const played = () => file.attempt.route.length + file.attempt.entries.length;

/** @returns {Verdict} */
function advice() {
  const win = winFrom(game(), file.attempt);
  if (win) {
    const numbers = numbersOf(game(), file.attempt.entries);
    const isWritten = game().sort === "numbers";
    const step = isWritten ? win.findIndex((at) => !numbers.has(at)) : file.attempt.route.length;
    file.pen.step = step;
    const detail = `Try ${game().names[win[step]]} as step ${step + game().first}.`;
    return {
      tone: "found",
      headline: "You can still do it.",
      detail,
      tints: [[win[step], "next"]],
    };
  }
  let [good, bad] = [0, played()]; // the most moves that are known to leave a win
  while (bad - good > 1) {
    const middle = (good + bad) >> 1;
    [good, bad] = winFrom(game(), cutTo(middle)) ? [middle, bad] : [good, middle];
  }
  const back = () => {
    change(cutTo(good));
    show();
  };
  return {
    tone: win === null ? "impossible" : "undecided",
    headline: win === null
      ? "It cannot be done from here."
      : "It is not known if it can be done from here.",
    detail: `It could still be done ${
      count(played() - Math.max(good, game().given.length), "move")
    } ago.`,
    offers: { "Go back to there": back },
  };
}

const ACTIONS = {
  undo() {
    const isBlank = !codeOf(game(), file.attempt);
    const { route, entries, hints, reveals } = (isBlank && file.putAway) || cutTo(played() - 1);
    const help = {
      hints: Math.max(hints, file.attempt.hints),
      reveals: Math.max(reveals, file.attempt.reveals),
    };
    if (!file.isRevealing) change({ route, entries, ...help });
    file.putAway = null;
    penFrom(entries[entries.length - 1]?.[1] ?? -1, -1);
    show();
  },
  restart() {
    const isClean = isOver() && games.length === 1;
    if (codeOf(game(), file.attempt)) file.putAway = file.attempt;
    change(isClean ? begin(game()) : cutTo(0));
    penFrom(-1, -1);
    show();
  },
  erase() {
    const { chosen } = file.pen;
    const step = numbersOf(game(), file.attempt.entries).get(chosen);
    if (step === undefined || chosen in game().pins || isOver() || file.isRevealing) return;
    change({ entries: tidied([chosen, -1]) });
    file.pen = { ...file.pen, step, chosen: -1 };
    show();
  },
  hint() {
    if (isOver()) return show();
    change({ hints: file.attempt.hints + 1 });
    show(advice());
  },
  reveal() {
    if (RANKS.indexOf(status()) < 3) change({ reveals: file.attempt.reveals + 1 });
    const route = game().solution;
    const shown = { ...file.attempt, route, entries: route.map((place, step) => [place, step]) };
    const offers = { "Back to my attempt": () => show() };
    const detail = phraseOf(game()) || route.map((place) => game().names[place]).join(" ");
    show({ tone: "info", headline: "Here is a solution.", detail, shown, offers });
  },
};

/** @param {number} steps through the set. Past its end is the handing in */
function go(steps) {
  const { pupil } = file;
  pupil.best = pupilsAt(key).find(({ who }) => who === pupil.who)?.best ?? pupil.best;
  pupil.position = Math.min(Math.max(pupil.position + steps, 0), games.length);
  sections.forEach((one, index) => (one.hidden = index !== pupil.position));
  $("#handing-in").hidden = pupil.position < games.length;
  const place = pupil.position < games.length ? `${pupil.position + 1} of ${games.length}` : "";
  Object.assign(find("#place") ?? {}, { textContent: place });
  if (pupil.position === games.length) {
    const solved = pupil.best.filter((one, at) => statusOf(games[at], one) === "solved");
    $("#handing-in .headline").textContent = `You solved ${solved.length} of ${games.length}.`;
    Object.assign($("#handing-in [name=name]"), { value: pupil.name });
    return Object.assign($("#handing-in div.link-row"), { hidden: true });
  }
  Object.assign(file, { attempt: pupil.best[pupil.position], putAway: null });
  document.body.classList.toggle("writing-freely", game().sort === "numbers");
  penFrom(-1, -1);
  show();
}

/** @param {Pupil} pupil */
function carryOn(pupil) {
  file.pupil = pupil;
  /** @type {HTMLDialogElement} */ ($("#whose")).close();
  go(0);
}

/** @param {HTMLElement} cell */
const placeOf = (cell) => $$("[role=gridcell]", section()).indexOf(cell);

on("click", "[role=gridcell]", (cell) => press(placeOf(cell)));
// A drag ends on another square than it began on, and so is no click.
const pointer = { from: -1 };
on(
  "pointerdown",
  "*",
  (cell) => (pointer.from = cell.matches("[data-knight]") ? placeOf(cell) : -1),
);
addEventListener("pointerup", ({ clientX, clientY }) => {
  const cell = document.elementFromPoint(clientX, clientY)?.closest("[role=gridcell]");
  const to = cell instanceof HTMLElement && pointer.from >= 0 ? placeOf(cell) : -1;
  if (to >= 0 && to !== pointer.from) press(to);
});
on("click", "[data-do]", (button) => ACTIONS[/** @type {"undo"} */ (dataOf(button, "do"))]());
on("click", "[data-go]", (button) => go(Number(dataOf(button, "go"))));
on("click", "#afresh", () => carryOn(newPupil()));

on("input", ".pen", (/** @type {HTMLInputElement} */ field) => {
  if (field.value && field.validity.valid) file.pen.step = field.valueAsNumber - game().first;
});

on("keydown", "[role=gridcell]", (cell, event) => {
  const { cols } = game();
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -cols, ArrowDown: cols }[event.key];
  const next = step && $$("[role=gridcell]", section())[placeOf(cell) + step];
  if (next) Object.assign(next, { tabIndex: -1 }).focus();
  else if (["Enter", " "].includes(event.key)) press(placeOf(cell));
  else if (event.key === "Backspace") ACTIONS.undo();
  else return;
  event.preventDefault();
});

on("submit", "#handing-in form", (/** @type {HTMLFormElement} */ form, event) => {
  event.preventDefault();
  file.pupil.name = valuesOf(form).name.trim();
  keep();
  /** @type {HTMLInputElement} */
  const field = $("#result");
  field.value = results + resultCode(set, file.pupil.name, games, file.pupil.best);
  $("#handing-in div.link-row").hidden = false;
  $("#handing-in a").setAttribute("href", `data:text/plain,${encodeURIComponent(field.value)}`);
  field.select();
  const isCopied = document.execCommand("copy"); // a file may have no clipboard API
  $("#copied").textContent = isCopied
    ? "Copied. Now send it to your coach."
    : "Copy it from above.";
  $("#handing-in a").setAttribute("download", `${file.pupil.name}.txt`);
});

document.body.classList.add("scripted");
const earlier = pupilsAt(key);
carryOn((games.length === 1 && earlier[0]) || file.pupil);
if (games.length > 1 && earlier.length) {
  const choices = [...earlier, file.pupil].map((pupil) => {
    const kept = pupil.name ? `Carry on as ${pupil.name}` : "Carry on";
    const done = pupil.best.filter((one, at) => statusOf(games[at], one) === "solved").length;
    const textContent = pupil === file.pupil ? "Start as someone else" : `${kept} (${done} solved)`;
    return make("button", { type: "button", textContent, onclick: () => carryOn(pupil) });
  });
  $("#whose .actions").replaceChildren(...choices);
  /** @type {HTMLDialogElement} */ ($("#whose")).showModal();
}
