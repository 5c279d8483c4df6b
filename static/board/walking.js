// Walking the knight along the route, and picking out the moves of the square pointed at.

import { $, dataOf, find, make, on, setVariables, targetOf } from "../core/dom.js";
import { state, when } from "../core/state.js";
import { squareOf, squareUnder } from "./grid.js";

const WALK_SECONDS = 20; // a long route takes about this
const SLOWEST_MS = 600;
const QUICKEST_MS = 40;
const STILL_MS = 700; // between changes, with reduced motion
const LONGEST_TRAIL = 300;
const LAYER = `<div class="walking" aria-hidden="true">
<svg preserveAspectRatio="none"><path class="trail"/><path class="halo"/><path class="picked"/></svg>
<div></div><span class="walker"></span></div>`;

const walk = {
  /** The route as the server lists it. */
  listed: "",
  /** @type {number[]} */
  places: [],
  /** @type {number | null} the step that the knight has reached, while it is out */
  step: null,
  /** @type {number | null} a place */
  pointed: null,
  timer: 0,
};

/**
 * The middle of a place's square, from the corner of the part in view.
 * @param {number} place
 */
function centreOf(place) {
  const { controls: { columns }, drawing: { part } } = state.screen;
  return [(place % columns) - part.left + 0.5, Math.floor(place / columns) - part.top + 0.5];
}

/** @param {number} step */
const numberOf = (step) =>
  String((step % Number(dataOf($("#route"), "squares"))) + Number(state.screen.controls.first));
const pathThrough = (/** @type {number[]} */ places) => `M${places.map(centreOf).join(" ")}`;

/** @type {(element: HTMLElement, step: number) => HTMLElement} */
function put(element, step) {
  const [x, y] = centreOf(walk.places[step]);
  setVariables(element, { x, y });
  return element;
}

/** @param {number} step */
function tag(step) {
  const className = walk.places[step] === walk.pointed ? "tag pointed" : "tag";
  return put(make("span", { className, textContent: numberOf(step) }), step);
}

function layer() {
  if (!find("#board .walking")) $("#board .frame").insertAdjacentHTML("beforeend", LAYER);
  return $("#board .walking");
}

/** For each landing on the square pointed at, the steps from the one before to the one after. */
function pickedRuns() {
  const { places, pointed } = walk;
  const landings = [...places.keys()].filter((step) => places[step] === pointed);
  return landings.map((step) => [step - 1, step, step + 1].filter((each) => each in places));
}

function draw() {
  const { step, places } = walk;
  const runs = walk.timer || walk.pointed === null ? [] : pickedRuns();
  $("#stage").classList.toggle("walked", step !== null);
  if (step === null && !runs.length) return find(".walking")?.remove();
  const drawing = layer();
  const { rows, cols } = state.screen.drawing.part;
  $("svg", drawing).setAttribute("viewBox", `0 0 ${cols} ${rows}`);
  const trail = step === null ? [] : places.slice(Math.max(step - LONGEST_TRAIL, 0), step + 1);
  $(".trail", drawing).setAttribute("d", trail.length ? pathThrough(trail) : "");
  const picked = runs.map((run) => pathThrough(run.map((each) => places[each]))).join("");
  for (const part of [".halo", ".picked"]) $(part, drawing).setAttribute("d", picked);
  $("div", drawing).replaceChildren(...runs.flat().map(tag));
  const walker = $(".walker", drawing);
  walker.hidden = step === null;
  if (step !== null) put(walker, step).dataset.number = numberOf(step);
}

/** @param {number | null} step */
function walkTo(step) {
  walk.step = step;
  const slider = find("#walked");
  if (slider) {
    Object.assign(slider, { value: step ?? 0, ariaValueText: `Step ${numberOf(step ?? 0)}` });
  }
  draw();
}

const showWalking = () => find("#walk")?.setAttribute("aria-pressed", String(walk.timer !== 0));

function pause() {
  clearInterval(walk.timer);
  walk.timer = 0;
  showWalking();
  $("#stage").style.removeProperty("--stride");
}

function goHome() {
  pause();
  walkTo(null);
}

function setOut() {
  const last = walk.places.length - 1;
  const moveMs = Math.min(SLOWEST_MS, (1000 * WALK_SECONDS) / last);
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const frameMs = Math.max(moveMs, still ? STILL_MS : QUICKEST_MS);
  const stride = Math.max(1, Math.floor(frameMs / moveMs));
  if (stride === 1 && !still) setVariables($("#stage"), { stride: `${0.8 * frameMs}ms` });
  walk.timer = setInterval(() => {
    if (walk.step === last) goHome();
    else walkTo(Math.min((walk.step ?? 0) + stride, last));
  }, frameMs);
  showWalking();
  walkTo(walk.step === null || walk.step === last ? 0 : walk.step);
}

/** @param {number[] | null} square */
function pointAt(square) {
  const place = square && square[0] * state.screen.controls.columns + square[1];
  if (place === walk.pointed) return;
  walk.pointed = place;
  draw();
}

/** @param {string} listed */
function follow(listed) {
  if (listed === walk.listed) {
    showWalking();
    return walkTo(walk.step);
  }
  Object.assign(walk, {
    listed,
    places: listed ? listed.split(",").map(Number) : [],
    pointed: null,
  });
  goHome();
}

on("click", "#walk", () => (walk.timer ? pause() : setOut()));
on("input", "#walked", (/** @type {HTMLInputElement} */ slider) => {
  pause();
  walkTo(slider.valueAsNumber || null);
});
// A slider left at its end shows the whole route again.
on("change", "#walked", (/** @type {HTMLInputElement} */ slider) => {
  if (slider.value === slider.max) $("#stage").classList.remove("walked");
});

on("pointermove", "#board", (_, event) => {
  const hovering = !event.buttons && targetOf(event).closest(".frame");
  pointAt(hovering ? squareUnder(event) : null);
});
on("focusin", "#board [role=gridcell]:focus-visible", (cell) => pointAt(squareOf(cell)));
for (const type of ["pointerleave", "focusout"]) {
  $("#board").addEventListener(type, () => pointAt(null));
}

when("queued", () => document.body.classList.contains("stale") && follow(""));
when("changed", () => follow(find("#route")?.dataset.places ?? ""));
