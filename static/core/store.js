// All that the browser keeps. A private window may forbid it, and links work without it.
//
// What was once kept under a key must still open: see docs/links.md.

const MOST_PUZZLES = 30;

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 */
function text(storage, key) {
  return {
    read() {
      try {
        return globalThis[storage].getItem(key) ?? "";
      } catch {
        return "";
      }
    },
    /** @param {string} value */
    write(value) {
      try {
        globalThis[storage].setItem(key, value);
      } catch {
        // Forbidden, or full.
      }
    },
  };
}

/**
 * @template T
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 * @param {T} nothing what is read if nothing usable was kept
 */
function json(storage, key, nothing) {
  const kept = text(storage, key);
  return {
    /** @returns {T} */
    read() {
      try {
        return JSON.parse(kept.read()) ?? nothing;
      } catch {
        return nothing;
      }
    },
    write: (/** @type {T} */ value) => kept.write(JSON.stringify(value)),
  };
}

/**
 * A note on each of the last few puzzles.
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 */
function notes(storage, key) {
  const kept = json(storage, key, /** @type {[string, string | true][]} */ ([]));
  return {
    read: (/** @type {string} */ puzzle) => new Map(kept.read()).get(puzzle),
    /**
     * @param {string} puzzle
     * @param {string | true} note
     */
    write(puzzle, note) {
      const others = kept.read().filter(([other]) => other !== puzzle);
      kept.write([...others.slice(1 - MOST_PUZZLES), [puzzle, note]]);
    },
  };
}

/**
 * An attempt. The server says how good it is, so that the scripts need no rules.
 * @typedef {object} Entry
 * @property {string} moves
 * @property {number} hints
 * @property {number} reveals
 * @property {number[]} merit compared in order. The first is 1 if it is finished
 * @property {number} stars
 *
 * One pupil's work on a set, or on the course.
 * @typedef {object} Run
 * @property {string} who as addresses name the pupil
 * @property {string} name
 * @property {number} position where the pupil last was. The total, once it is handed in
 * @property {Entry[]} entries the best attempt at each exercise
 * @property {(string | null)[]} playing the moves last made at each, which may be a replay's
 * @property {number} at when it was last worked on
 *
 * @typedef {{code: string, title: string, count: number, sent: boolean}} Shelved
 */

const draftSet = text("localStorage", "knightweb-set");
/** @type {Shelved[]} until there is a list, the one set that was kept */
const firstSets = [{ code: draftSet.read(), title: "An earlier set", count: 0, sent: false }];

export const store = {
  /** A classroom shares one address, so each browser names itself to get its fair share. */
  browserName: text("localStorage", "knightweb"),
  /** The code of the set last open in the builder: in any tab, and in this one. */
  draftSet,
  tabsSet: text("sessionStorage", "knightweb-set"),
  sets: json("localStorage", "knightweb-sets", firstSets.filter(({ code }) => code)),
  /** Each pupil's work on a set or the course, under the key that the server gives. */
  runs: (/** @type {string} */ key) =>
    json("localStorage", `work-${key}`, /** @type {Run[]} */ ([])),
  /** The latest address in a set, as it once was kept. It is only read. */
  oldHomework: (/** @type {string} */ key) => text("localStorage", key),
  /** The table of the answers last checked together, as HTML. */
  verdicts: text("sessionStorage", "knightweb-verdicts"),
  pastedResults: text("sessionStorage", "knightweb-results"),
  undo: json("sessionStorage", "undo", { puzzles: /** @type {string[]} */ ([]), position: -1 }),
  /** The attempt that was left at a puzzle. */
  games: notes("sessionStorage", "games"),
  dailies: notes("localStorage", "knightweb-daily"),
  language: text("localStorage", "knightweb-language"),
  legalMoves: text("localStorage", "knightweb-legal"),
  /** The puzzles that this tab has had in Solve or Watch. */
  setHere: notes("sessionStorage", "set"),
};

/**
 * What a page hands to itself across a reload, and that belongs in no link.
 * @typedef {object} Handover
 * @property {string | null} [address] which the browser may have yet to accept
 * @property {string} [window]
 * @property {{address: string, edits: string[]}} [unsent]
 * @property {string} [restarted] the moves that Restart put away
 */

const NO_HANDOVER = { places: /** @type {string[]} */ ([]), values: /** @type {Handover} */ ({}) };
const reloading = json("sessionStorage", "reloading", NO_HANDOVER);
const leaving = { from: "", parts: /** @type {(() => Handover)[]} */ ([]) };

/** @returns {Handover} */
function takeHandover() {
  const { places, values } = reloading.read();
  reloading.write(NO_HANDOVER);
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  // From the browser's own error page a reload is a navigation. Edits name their address anyway.
  const isReload = arrival.type !== "navigate" && places.includes(location.href);
  // But one that landed while the page was being left is only in the newer address.
  const isOvertaken = places[0] === location.href && places[1] !== location.href;
  return isReload || isOvertaken ? values : { unsent: values.unsent };
}

export const handedOver = takeHandover();

/** @param {() => Handover} part is called as the page is left */
export const handOver = (part) => leaving.parts.push(part);

// The address bar may still change after a reload has begun.
addEventListener("beforeunload", () => (leaving.from = location.href));

addEventListener("pagehide", () => {
  const values = Object.assign({}, ...leaving.parts.map((part) => part()));
  reloading.write({ places: [leaving.from, location.href], values });
});
