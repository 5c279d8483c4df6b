// A game that is part of a set. The browser keeps its latest address, for when the tab is closed.

import { dataOf, find, on, root } from "../../core/dom.js";
import { drained } from "../../core/outbox.js";
import { here, when } from "../../core/state.js";
import { store } from "../../core/store.js";

const page = { leaving: false };

function kept() {
  const bar = find(".progress");
  return bar && store.homework(dataOf(bar, "key"));
}

/**
 * In place of this page, since going Back to an earlier address would forget later work.
 * @param {string} address
 */
function goTo(address) {
  page.leaving = true;
  kept()?.write(address);
  location.replace(root + address);
}

// Where only the fragment changes, this page stays and visits the new address.
addEventListener("hashchange", () => (page.leaving = false));

when("opened", () => {
  const address = find(".progress:not([data-begun])") && kept()?.read();
  if (address && address !== here().address) goTo(address);
});

when("changed", () => page.leaving || kept()?.write(here().address));

on("click", "body:has(.progress) :is([data-onward], #extras a)", async (link, event) => {
  event.preventDefault();
  await drained();
  goTo(String(link.getAttribute("href")).slice(root.length));
});
