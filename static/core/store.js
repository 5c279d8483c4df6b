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
 * A note on each of the last few puzzles that this tab has shown.
 * @param {string} key
 */
function notes(key) {
  const kept = json("sessionStorage", key, /** @type {[string, string | true][]} */ ([]));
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

export const store = {
  /** A classroom shares one address, so each browser names itself to get its fair share. */
  browserName: text("localStorage", "knightweb"),
  /** The code of the set last changed in the builder. */
  draftSet: text("localStorage", "knightweb-set"),
  /** The latest address in a set, under the key that the server gives. */
  homework: (/** @type {string} */ key) => text("localStorage", key),
  pastedResults: text("sessionStorage", "knightweb-results"),
  undo: json("sessionStorage", "undo", { puzzles: /** @type {string[]} */ ([]), position: -1 }),
  /** The attempt that was left at a puzzle. */
  games: notes("games"),
  /** The puzzles that this tab has had in Solve or Watch. */
  setHere: notes("set"),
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

function takeHandover() {
  const { places, values } = reloading.read();
  reloading.write(NO_HANDOVER);
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return arrival.type !== "navigate" && places.includes(location.href) ? values : {};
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
