// A game is taken up again when its puzzle is opened afresh: in the same tab, or for the puzzle of
// the day in any. Games in a set or the course are kept by `run.js`.

import { on } from "../../core/dom.js";
import { notify } from "../../core/notices.js";
import { send } from "../../core/outbox.js";
import { state, when } from "../../core/state.js";
import { handedOver, handOver, store } from "../../core/store.js";
import { queryOf } from "../../core/work.js";

/** @import { Game } from "../../core/state.js" */

const visit = {
  puzzle: "",
  /** A link that came with moves which this browser never made is someone else's game. */
  isOwn: false,
  resuming: false,
};

const shelfFor = (/** @type {Game} */ game) => (game.isDaily ? store.dailies : store.games);

/** @type {(puzzle: string, game: Game) => void} */
function arrive(puzzle, game) {
  const left = String(shelfFor(game).read(puzzle) ?? store.games.read(puzzle) ?? "");
  const sameMoves = new URLSearchParams(left).get("moves") === game.entry.moves;
  visit.puzzle = puzzle;
  visit.isOwn = !game.viewing && !game.run && (!game.entry.moves || sameMoves);
  visit.resuming = visit.isOwn && Boolean(left) && !queryOf(game.entry);
  if (visit.resuming) send(`resume ${left}`);
  const wantsLegal = store.legalMoves.read() && !game.viewing;
  if (wantsLegal && !state.screen.controls.legal) send("view legal=1");
}

when("opened", () => handedOver.restarted && send(`restarted ${handedOver.restarted}`));

// The game that Restart put away is kept out of the address, which may be sent to someone else.
handOver(() => ({ restarted: state.screen.echo.put_away }));

when("changed", () => {
  const { puzzle, game } = state.screen;
  if (!game) return;
  if (puzzle !== visit.puzzle) return arrive(puzzle, game);
  if (!visit.isOwn || state.queue.length) return;
  if (visit.resuming && game.entry.moves) notify("Your game is as you left it.");
  visit.resuming = false;
  shelfFor(game).write(puzzle, queryOf(game.entry));
});

on("change", "[data-field=legal]", (/** @type {HTMLInputElement} */ box) => {
  store.legalMoves.write(box.checked ? "1" : "");
});
