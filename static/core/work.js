// Each pupil's work on a set, or on the course. It is only ever merged, so that no tab, however
// old, can take away what another has done.

import { store } from "./store.js";
import { fetchData } from "./transport.js";

/**
 * @typedef {import("./store.js").Entry} Entry
 * @typedef {import("./store.js").Run} Run
 *
 * What the server says of the run in an address.
 * @typedef {object} About
 * @property {string} key
 * @property {string} who
 * @property {string} name
 * @property {number} position
 * @property {number} total
 * @property {boolean} isCourse
 * @property {string[]} carried the moves that the address holds for each exercise
 *
 * @typedef {About & {entries: (Entry | null)[]}} Described
 */

/** @type {Entry} */
const UNTRIED = { moves: "", hints: 0, reveals: 0, merit: [0], stars: 0 };
const FIRST_PUPIL = "0"; // whose work was kept before pupils were told apart

export const ASK = "ask";

/** The pupil whom an address names, if it names one. */
export const namedIn = (/** @type {About} */ { who }) => ([ASK, "new"].includes(who) ? "" : who);
export const newPupil = () => Math.random().toString(36).slice(2, 8);
export const isFinished = (/** @type {Entry} */ entry) => entry.merit[0] > 0;
export const queryOf = (/** @type {Entry} */ { moves, hints, reveals }) =>
  moves || hints || reveals ? `moves=${moves}&hints=${hints}&reveals=${reveals}` : "";

/** @returns {Promise<Described>} */
export const describe = (/** @type {string} */ address) => fetchData("/work", { address });

/** The first unfinished exercise from where the pupil was. The total if there is none. */
export function nextToDo(/** @type {Run} */ { entries, position }) {
  const open = [...entries.keys()].filter((index) => !isFinished(entries[index]));
  return open.find((index) => index >= position) ?? open[0] ?? entries.length;
}

/** @type {(kept: Entry, entry: Entry, isNewer: boolean) => Entry} */
function better(kept, entry, isNewer) {
  const [old, fresh] = [kept, entry].map(({ merit, stars }) => [...merit, stars]);
  const difference = fresh.map((value, index) => value - old[index]).find(Boolean);
  if (difference) return difference > 0 ? entry : kept;
  return isNewer || !kept.moves ? entry : kept;
}

/**
 * In homework, help counts until the puzzle is solved, in whichever tab it was taken.
 * @type {(kept: Entry, entry: Entry, isNewer: boolean) => Entry}
 */
function betterWithHelp(kept, entry, isNewer) {
  const best = better(kept, entry, isNewer);
  if (best === kept && kept.stars > 1) return kept;
  const hints = Math.max(kept.hints, entry.hints);
  return { ...best, hints, reveals: Math.max(kept.reveals, entry.reveals) };
}

/** One pupil's run. It is stored once it has been worked on, and not if it is only looked at. */
export class Work {
  #store;
  #better;
  #run;

  /**
   * @param {About} about
   * @param {string} who
   */
  constructor({ key, name, total, isCourse }, who) {
    this.#store = store.runs(key);
    this.#better = isCourse ? better : betterWithHelp;
    const [entries, playing] = [Array(total).fill(UNTRIED), Array(total).fill(null)];
    this.#run = /** @type {Run} */ ({ who, name, position: 0, entries, playing, at: 0 });
  }

  /** As it stands now, since another tab may have added to it. */
  get run() {
    const kept = this.#store.read().find(({ who }) => who === this.#run.who) ?? this.#run;
    // The course may have grown.
    const entries = this.#run.entries.map((_, at) => kept.entries[at] ?? UNTRIED);
    return { ...kept, entries, playing: entries.map((_, at) => kept.playing[at] ?? null) };
  }

  /** @param {Partial<Run>} changes */
  update(changes, isWork = false) {
    const runs = this.#store.read();
    const others = runs.filter(({ who }) => who !== this.#run.who);
    this.#run = { ...this.run, ...changes, ...(isWork && { at: Date.now() }) };
    if (!isWork && others.length === runs.length) return;
    this.#store.write([this.#run, ...others].sort((one, other) => other.at - one.at));
  }

  /**
   * @param {number} position
   * @param {Entry} entry
   * @param {boolean} isWork the pupil has just done it; otherwise it may be old
   */
  merge(position, entry, isWork) {
    const { entries, playing } = this.run;
    this.update({
      entries: entries.with(position, this.#better(entries[position], entry, isWork)),
      playing: isWork ? playing.with(position, entry.moves) : playing,
    }, isWork);
  }

  /** @param {Described} described an address, which may come from another computer */
  mergeAll({ entries, name }) {
    entries.forEach((entry, position) => entry && this.merge(position, entry, false));
    this.update({ name: this.run.name || name });
  }
}

/**
 * The pupils who have worked on it in this browser, the latest first.
 * @param {string} key
 */
export async function pupilsOf(key) {
  const address = store.oldHomework(key).read();
  const isTaken = () => store.runs(key).read().some(({ who }) => who === FIRST_PUPIL);
  const old = address && !isTaken() && await describe(address).catch(() => null);
  if (old && old.entries.some((entry) => entry && queryOf(entry))) {
    const work = new Work(old, FIRST_PUPIL);
    work.mergeAll(old);
    work.update({ position: address.startsWith("/homework") ? old.total : old.position }, true);
  }
  return store.runs(key).read();
}
