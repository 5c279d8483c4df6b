// A page of a set sends the server what its address holds, and shows what comes back.

import { $, find, on } from "../../core/dom.js";
import { notify, showProblem, showTrouble, waitFor } from "../../core/notices.js";
import { backOff, post } from "../../core/transport.js";

/** @import { Exchange, Values } from "../../core/transport.js" */

const MOST_TRIES = 8; // by itself, for content that is pending

const page = {
  /** The last request that the user made. */
  last: Promise.resolve(true),
  /** @type {{path: string, values: Values, tries: number, request?: Exchange} | null} */
  pending: null,
};

/**
 * A refusal leaves the page as it was, unless it has yet to show anything.
 * @type {(path: string, values: Values) => Promise<boolean>}
 */
async function fetchContent(path, values) {
  page.pending?.request?.abort();
  page.pending = null;
  for (let tries = 0;; tries++) {
    const { status, message, busy } = await post(path, "#content", values).finished;
    showTrouble(busy ? message : status ? "" : "The server is not answering. Please try again.");
    if (busy) {
      await backOff(tries + 1);
      continue;
    }
    if (status === 200) {
      $("#content").dataset.filled = "";
      page.pending = { path, values, tries: 0 };
      askAgainSoon();
    } else if (status && "filled" in $("#content").dataset) notify(message);
    else if (status) showProblem($("#content"), message);
    return status === 200;
  }
}

async function askAgain() {
  if (!page.pending) return;
  const { path, values, tries } = page.pending;
  const request = post(path, "#content", { ...values, tries: String(tries + 1) });
  const mine = (page.pending = { path, values, tries: tries + 1, request });
  await request.finished;
  if (page.pending === mine && mine.tries < MOST_TRIES) askAgainSoon();
}

async function askAgainSoon() {
  const mine = page.pending;
  if (!mine || !find("#content [data-pending]")) return;
  await backOff(mine.tries + 1);
  if (page.pending === mine) askAgain();
}

on("click", "[data-retry]", askAgain);

/**
 * Requests go one at a time, and `values` is called when its turn comes, so none is lost.
 * @type {(path: string, values: () => Values) => Promise<boolean>} says if it worked
 */
export function fill(path, values) {
  return (page.last = page.last.then(() => waitFor(fetchContent(path, values()), "Working…")));
}

export const settled = () => page.last;
export const fragment = () => location.hash.slice(1);
