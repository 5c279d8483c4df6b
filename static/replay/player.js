// Plays the steps of one replay or two. It needs no network, so a saved file has it too.

import { $, $$, find, isShortcut, make, on, setVariables, targetOf } from "../core/dom.js";

/**
 * As in `screens/narration.py`.
 * @typedef {object} Step
 * @property {string} say
 * @property {number} line
 * @property {number} here
 * @property {[place: number, state: string, label: string][]} marks
 * @property {number} count
 * @property {string} queue
 * @property {number} keep
 * @property {number[]} draw
 *
 * @typedef {ReturnType<typeof prepare>} Replay
 */

/** @type {HTMLInputElement} */
export const slider = $("#step");
/** @type {HTMLSelectElement} */
const speed = $("#speed");
const small = matchMedia("(max-width: 860px), (max-height: 500px)");
const shallow = matchMedia("(max-height: 420px)");

const player = {
  /** @type {Replay[]} */
  replays: [],
  timer: 0,
};

/** @param {HTMLElement} section */
function prepare(section) {
  const [rows, cols] = [Number(section.dataset.rows), Number(section.dataset.cols)];
  /** @type {Step[]} */
  const steps = JSON.parse($("script", section).textContent);
  const digits = Math.max(1, ...steps.flatMap((step) => step.marks.map((mark) => mark[2].length)));
  setVariables($(".stage", section), { rows, cols, digits });
  $(".line", section).innerHTML = '<path class="route"/>';
  const cells = $$("[role=gridcell]", section);
  const names = cells.map((cell) => cell.ariaLabel);
  const marks = /** @type {Map<number, string[]>} */ (new Map());
  return { section, cols, steps, cells, names, marks, line: /** @type {number[]} */ ([]) };
}

/** @type {(replay: Replay, place: number, look?: string[]) => void} */
function mark(replay, place, [state, label] = ["", ""]) {
  const cell = replay.cells[place];
  cell.dataset.state = state;
  cell.ariaLabel = [replay.names[place], state, label].filter(Boolean).join(", ");
  cell.replaceChildren(...(label ? [make("b", { textContent: label })] : []));
}

/**
 * Play the steps over from the first, which is quick, and touch only the squares that differ.
 * @type {(replay: Replay, position: number) => void}
 */
function draw(replay, position) {
  const { section, cols } = replay;
  const steps = replay.steps.slice(0, position + 1);
  /** @type {Replay["marks"]} */
  const marks = new Map();
  /** @type {number[]} */
  const line = [];
  for (const step of steps) {
    for (const [place, ...look] of step.marks) marks.set(place, look);
    line.splice(step.keep, Infinity, ...step.draw);
  }
  for (const place of new Set([...replay.marks.keys(), ...marks.keys()])) {
    if (String(marks.get(place)) !== String(replay.marks.get(place))) {
      mark(replay, place, marks.get(place));
    }
  }
  replay.marks = marks;
  const step = steps[steps.length - 1];
  find(".here", section)?.classList.remove("here");
  replay.cells[step.here]?.classList.add("here");
  const onLine = new Set(line);
  for (const place of [...replay.line, ...line]) {
    replay.cells[place].classList.toggle("on-line", onLine.has(place));
  }
  replay.line = line;
  const points = line.map((place) => `${(place % cols) + 0.5} ${Math.floor(place / cols) + 0.5}`);
  $(".route", section).setAttribute("d", points.length ? `M${points.join(" ")}` : "");
  $(".say", section).textContent = step.say;
  $(".queue", section).textContent = step.queue.replaceAll(", ", ",\u00a0");
  $("[data-count]", section).textContent = step.count.toLocaleString("en");
  $$(".pseudocode li", section).forEach((item, index) => {
    item.ariaCurrent = index === step.line ? "step" : null;
  });
}

/** @param {number} position */
function seek(position) {
  slider.valueAsNumber = position;
  $("#position").textContent = `Step ${slider.value} of ${slider.max}`;
  for (const replay of player.replays) draw(replay, slider.valueAsNumber);
  slider.dispatchEvent(new Event("sought"));
  if (slider.value === slider.max) pause();
}

export function pause() {
  clearInterval(player.timer);
  player.timer = 0;
  $("#play").textContent = "Play";
  find(".say[role]")?.removeAttribute("aria-live");
}

function play() {
  pause();
  if (slider.value === slider.max) seek(0);
  const perSecond = Number(speed.value);
  // With reduced motion the board changes at most twice a second, by as many steps as are due.
  const frames = Math.min(
    perSecond,
    matchMedia("(prefers-reduced-motion: reduce)").matches ? 2 : 30,
  );
  const stride = Math.ceil(perSecond / frames);
  player.timer = setInterval(
    () => seek(slider.valueAsNumber + stride),
    (1000 * stride) / perSecond,
  );
  $("#play").textContent = "Pause";
  find(".say[role]")?.setAttribute("aria-live", "off");
}

/** @param {number} steps */
function stepBy(steps) {
  pause();
  seek(slider.valueAsNumber + steps);
}

/** @param {number} way */
function changeSpeed(way) {
  speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + way, 0), speed.length - 1);
  if (player.timer) play();
}

/** Where room is short, the pseudocode waits to be asked for. */
function foldMethods() {
  const cramped = player.replays.length > 1 ? small.matches : shallow.matches;
  for (const method of $$(".method")) method.toggleAttribute("open", !cramped);
}

/** Take up the replays that are in the page. */
export function begin(/** @type {number} */ position) {
  player.replays = $$(".replay").map(prepare);
  foldMethods();
  slider.max = String(Math.max(1, ...player.replays.map((replay) => replay.steps.length)) - 1);
  seek(position);
}

const jumpToEnd = () => stepBy(Number(slider.max));
const toggle = () => (player.timer ? pause() : play());
/** @type {Record<string, () => void>} */
const KEYS = {
  " ": toggle,
  ArrowLeft: () => stepBy(-1),
  ArrowRight: () => stepBy(1),
  Home: () => stepBy(-slider.max),
  End: jumpToEnd,
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
};

/**
 * These keys are the player's whichever control was used last. Enter, ↑ and ↓ still work that.
 * @param {KeyboardEvent} event
 */
const isForPlayer = (event) =>
  event.key in KEYS && !isShortcut(event) && !targetOf(event).closest("dialog");

addEventListener("keydown", (event) => {
  if (!isForPlayer(event)) return;
  event.preventDefault();
  KEYS[event.key]();
});
// It is now that Space would press a button.
addEventListener("keyup", (event) => isForPlayer(event) && event.preventDefault());

on("click", "#play", toggle);
on("click", "#back", () => stepBy(-1));
on("click", "#forward", () => stepBy(1));
on("click", "#end", jumpToEnd);
on("input", "#step", () => stepBy(0));
on("change", "#speed", () => changeSpeed(0));
for (const size of [small, shallow]) size.addEventListener("change", foldMethods);
