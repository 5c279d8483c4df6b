// One gesture at a time on the board, by mouse, pen or fingers. It ends wherever it is released.

import { targetOf } from "../core/dom.js";
import { board } from "./grid.js";
import { closeIn, distance, isFarOff, pan, pinch, spotUnder } from "./viewport.js";

/**
 * @typedef {object} Gesture
 * @property {(point: PointerEvent, pointerId?: number) => void} [move]
 * @property {(point: PointerEvent) => unknown} [end]
 * @property {() => void} [takeBack] undoes it, when it was the start of a pinch or a double click
 *
 * @typedef {(down: PointerEvent) => Gesture | null} ToGesture
 */

const SECOND_FINGER_MS = 150; // how long a finger that moves waits for another
const LATE_FINGER_MS = 700;
const DOUBLE_TAP_MS = 350;
const FINGER_PIXELS = 12; // how far a finger may wander and still be in one place

const hand = {
  /** @type {Map<number, PointerEvent>} the latest event of each pointer that is down */
  pointers: new Map(),
  /** @type {ToGesture} */
  begin: () => null,
  /** @type {Gesture | null} */
  gesture: null,
  /** @type {{down: PointerEvent, gesture?: Gesture | null, spot: number[], farOff: boolean} | null} */
  lastPress: null,
  /** @type {PointerEvent | null} */
  mouseDown: null,
  zoomedInstead: false,
};

/** @param {ToGesture} toGesture may return a gesture to follow the pointer. A picture pans otherwise */
export function onGesture(toGesture) {
  hand.begin = (down) => toGesture(down) ?? (targetOf(down).matches(".picture") ? pan(down) : null);
}

/**
 * A finger does nothing until it lifts, or has been moving for a moment with no other down.
 * @param {PointerEvent} down
 */
function hesitate(down) {
  /** @type {PointerEvent[]} */
  const trail = [];
  /** @type {Gesture | null} */
  let begun = null;
  let waited = false;
  const start = () => {
    begun = hand.begin(down) ?? {};
    for (const point of trail) begun.move?.(point);
    return begun;
  };
  const consider = () => {
    const moved = trail.some((point) => distance(down, point) > FINGER_PIXELS);
    if (!begun && waited && moved && hand.gesture === hesitant) start();
  };
  /** @type {Gesture} */
  const hesitant = {
    move(point) {
      if (begun) return begun.move?.(point);
      trail.push(point);
      consider();
    },
    end: (point) => (begun ?? start()).end?.(point),
    takeBack: () => begun?.takeBack?.(),
  };
  setTimeout(() => {
    waited = true;
    consider();
  }, SECOND_FINGER_MS);
  return hesitant;
}

/**
 * @param {PointerEvent} down
 * @param {boolean} repeats the last press, as a double click does
 */
function pressOnce(down, repeats) {
  const last = hand.lastPress;
  hand.pointers = new Map([[down.pointerId, down]]);
  hand.zoomedInstead = repeats && Boolean(last?.farOff);
  if (last && hand.zoomedInstead) {
    hand.gesture = null;
    last.gesture?.takeBack?.();
    return closeIn(last.spot);
  }
  hand.lastPress = { down, spot: spotUnder(down), farOff: isFarOff() };
  hand.gesture = down.pointerType === "touch" ? hesitate(down) : hand.begin(down);
  hand.lastPress.gesture = hand.gesture;
}

/**
 * @param {PointerEvent} down
 * @param {number} milliseconds
 */
const followsPress = (down, milliseconds) =>
  hand.lastPress !== null && down.timeStamp - hand.lastPress.down.timeStamp < milliseconds;

/** @param {PointerEvent} down */
function addFinger(down) {
  if (hand.pointers.size !== 1) return;
  const [first] = hand.pointers.values();
  hand.pointers.set(down.pointerId, down);
  if (followsPress(down, LATE_FINGER_MS)) hand.gesture?.takeBack?.();
  hand.gesture = pinch(first, down);
}

/** @param {PointerEvent} down */
const repeatsTap = (down) =>
  followsPress(down, DOUBLE_TAP_MS) && distance(down, hand.lastPress?.down ?? down) < FINGER_PIXELS;

board.addEventListener("pointerdown", (down) => {
  if (down.button !== 0 || !targetOf(down).closest(".frame")) return;
  if (down.pointerType === "mouse") hand.mouseDown = down;
  else if (down.isPrimary) pressOnce(down, repeatsTap(down));
  else addFinger(down);
});

// Only this event, which follows at once, counts clicks by the user's own double-click speed.
board.addEventListener("mousedown", (event) => {
  if (hand.mouseDown) pressOnce(hand.mouseDown, event.detail > 1);
  hand.mouseDown = null;
});

// After a quick drag Chromium takes the next tap as the end of a fling, though nothing scrolled.
board.addEventListener("touchmove", (event) => {
  const frame = targetOf(event).closest(".frame");
  const scrolls = !frame || /auto|pan|manipulation/.test(getComputedStyle(frame).touchAction);
  if (event.touches.length === 1 && !scrolls && event.cancelable) event.preventDefault();
}, { passive: false });

board.addEventListener("click", (event) => {
  if (hand.zoomedInstead) event.stopPropagation();
}, { capture: true });

/** @param {PointerEvent} point */
function release(point) {
  if (!hand.pointers.delete(point.pointerId)) return;
  const finished = hand.gesture;
  hand.gesture = null;
  finished?.end?.(point);
}

addEventListener("pointermove", (event) => {
  const before = hand.pointers.get(event.pointerId);
  if (!before) return;
  if (!event.buttons) return release(before); // where we could not see it
  hand.pointers.set(event.pointerId, event);
  const trail = event.getCoalescedEvents?.() ?? [];
  for (const point of trail.length ? trail : [event]) hand.gesture?.move?.(point, event.pointerId);
});

addEventListener("pointerup", release);

// The browser has taken the touch, to scroll or zoom the page.
addEventListener("pointercancel", ({ pointerId }) => {
  if (hand.pointers.delete(pointerId)) hand.gesture = null;
});
