// Edits wait here. One request is in flight at a time, and each is sent against the state that
// the last one returned, so none is lost however slow the network is. Searches wait their turn.

import { currentAddress } from "./address-bar.js";
import { $, $$, notify, post, reveal, showTrouble } from "./page.js";

const MOST_EDITS = 50;
const LONGEST_RETRY = 5000;

const readState = () => JSON.parse($("#state script").textContent);

export const events = new EventTarget();
const announce = (type, detail) => events.dispatchEvent(new CustomEvent(type, { detail }));

export let state = readState();
export let queue = []; // of {stroke, edit, ...}; an edit that is a function is made when its turn comes
let sending = false;
let search = null;
let question = null;
let strokes = 0;
let waiting = [];

export const newStroke = () => ++strokes;

export function send(edit, details = {}) {
  queue.push({ stroke: newStroke(), edit, ...details });
  stopSearch();
  question = null;
  announce("queued");
  flush();
}

/** Ask the server something, once every edit has landed. */
export function ask(values) {
  stopSearch();
  question = values;
  flush();
}

export const drained = () =>
  sending || queue.length ? new Promise((resolve) => waiting.push(resolve)) : Promise.resolve();

export function stateFields() {
  const checksums = $$("#board [data-checksum]").map((row) => row.dataset.checksum);
  const { address, memo, window, layout } = state;
  return { address, memo, window, layout, checksums: checksums.join(",") };
}

function stopSearch() {
  search?.abort();
  search = null;
  $("#progress").replaceChildren();
}

function nextBatch() {
  if (typeof queue[0].edit === "function") {
    queue[0].edit = queue[0].edit();
    return queue.slice(0, 1);
  }
  const end = queue.findIndex((item) => typeof item.edit === "function");
  return queue.slice(0, end < 0 ? MOST_EDITS : Math.min(end, MOST_EDITS));
}

function byStroke(batch) {
  const groups = [];
  for (const item of batch) {
    if (groups.at(-1)?.[0].stroke === item.stroke) groups.at(-1).push(item);
    else groups.push([item]);
  }
  return groups;
}

/** Edits are applied to the state sent with them, so sending one twice does no harm. */
async function deliver(groups, fields = stateFields()) {
  const values = { ...fields, strokes: JSON.stringify(groups.map((g) => g.map((i) => i.edit))) };
  for (let delay = 250; ; delay = Math.min(2 * delay, LONGEST_RETRY)) {
    announce("changing");
    const reply = await post("/edit", "#editing", values, () => arrive(groups)).finished;
    const transient = reply.status === 0 || reply.status >= 500 || [408, 429].includes(reply.status);
    showTrouble(transient ? "The server is not answering. Your edits are kept. Retrying…" : "");
    if (!transient) return reply;
    await new Promise((resolve) => setTimeout(resolve, delay));
  }
}

function arrive(groups) {
  const fresh = $("#state script:not([data-read])");
  if (!fresh) return; // only progress
  state = readState();
  fresh.dataset.read = "";
  queue = queue.slice(state.done);
  $("#progress").replaceChildren();
  state.visited.forEach((address, index) => announce("visited", { address, ...groups[index]?.[0] }));
  if (state.notice) notify(state.notice);
  announce("changed");
}

async function flush() {
  if (sending) return;
  sending = true;
  while (queue.length) {
    const batch = nextBatch();
    const reply = await deliver(byStroke(batch));
    if (reply.status !== 200) {
      queue = queue.slice(batch.length);
      notify(reply.message);
      announce("changed");
    }
  }
  sending = false;
  waiting.splice(0).forEach((resolve) => resolve());
  if (question || state.pending) startSearch();
}

async function startSearch(delay = 500) {
  const asked = question;
  const before = state;
  if (asked) $("#verdict").innerHTML = '<p class="headline working">Working…</p>';
  if (asked) $("#extras").replaceChildren();
  const mine = (search = post("/solve", "#asking", { ...stateFields(), ...asked }, () => arrive([])));
  question = null;
  const reply = await mine.finished;
  if (search !== mine) return;
  if (state !== before) return showTrouble("");
  if (reply.status >= 400 && reply.status < 500) return notify(reply.message);
  showTrouble("The server is not answering. Your board is kept. Retrying…");
  await new Promise((resolve) => setTimeout(resolve, delay));
  if (search !== mine) return;
  question = asked;
  startSearch(Math.min(2 * delay, LONGEST_RETRY));
}

export async function open() {
  if ("inFragment" in $("#main").dataset) {
    sending = true;
    const reply = await deliver([], { address: currentAddress() });
    sending = false;
    reveal(reply.status === 200);
    if (reply.status !== 200) return;
  }
  $("#state script").dataset.read = "";
  announce("opened");
  announce("changed");
  flush();
}

addEventListener("beforeunload", (event) => {
  if (queue.length && $("#trouble").textContent) event.preventDefault();
});
