// A keyboard user keeps their place when the control that they are on goes out of use.

import { $$, targetOf } from "./dom.js";

// Not text fields, which would bring up a phone's keyboard.
const PRESSED = "button, a[href], summary, [type=checkbox], [type=radio]";

const focus = { control: /** @type {HTMLElement | null} */ (null) };

/**
 * Unlike `disabled`, this leaves the focus on the button, so one press too many does nothing.
 * @param {HTMLElement} button
 * @param {boolean} enabled
 */
export function enable(button, enabled) {
  button.setAttribute("aria-disabled", String(!enabled));
}

addEventListener("click", (event) => {
  if (targetOf(event).closest?.("[aria-disabled=true]")) event.stopPropagation();
}, { capture: true });

/** @param {HTMLElement} control */
const isUsable = (control) =>
  !control.hasAttribute("disabled") && control.getClientRects().length > 0;

/** @param {HTMLElement} lost */
function nearestUsable(lost) {
  const follows = (/** @type {Node} */ other) =>
    lost.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING;
  for (let group = lost.parentElement; group; group = group.parentElement) {
    const controls = $$(PRESSED, group).filter(isUsable);
    if (controls.length) return controls.find(follows) ?? controls.at(-1);
  }
}

addEventListener("focusin", (event) => {
  focus.control = targetOf(event).matches(PRESSED) ? targetOf(event) : null;
});

new MutationObserver((changes) => {
  const { control } = focus;
  if (!control || ![control, document.body].some((one) => one === document.activeElement)) return;
  if (!changes.some(({ target }) => target.contains(control)) || isUsable(control)) return;
  nearestUsable(control)?.focus({ preventScroll: true });
}).observe(document.body, { subtree: true, attributeFilter: ["disabled", "hidden"] });
