// The address bar always holds the puzzle. One too large for a link stays in history.state.

import { root } from "./page.js";

export const currentAddress = () => history.state?.address ?? location.href;

/** The part that is the puzzle, without the way it is being looked at. */
export const puzzleOf = (address) => address.split("?")[0].replace("#", "");

export function writeAddress(address, { push = false, linkable = true } = {}) {
  if (history.state?.address === address) return;
  const url = root + (linkable ? address : address.split("#")[0]);
  try {
    history[push ? "pushState" : "replaceState"]({ address }, "", url);
  } catch {
    // Safari limits how often a page may do this; the next edit catches up.
  }
}
