// A game is taken up again when its puzzle is opened afresh in the same browser tab.

import { notify } from "../../core/notices.js";
import { send } from "../../core/outbox.js";
import { state, when } from "../../core/state.js";
import { handedOver, handOver, store } from "../../core/store.js";

// An attempt that is only looked at, as a pupil's is by a coach, is someone else's game.
const attempt = { played: false, resuming: false };

when("opened", () => {
  const { puzzle, game } = state.screen;
  const left = store.games.read(puzzle);
  attempt.resuming = Boolean(left) && !game?.attempt && !game?.inSet;
  if (attempt.resuming) send(`resume ${left}`);
  if (handedOver.restarted) send(`restarted ${handedOver.restarted}`);
});

// The game that Restart put away is kept out of the address, which may be sent to someone else.
handOver(() => ({ restarted: state.screen.echo.put_away }));

when("queued", () => (attempt.played = true));

when("changed", () => {
  const { puzzle, game } = state.screen;
  if (!attempt.played || state.queue.length || !game) return;
  if (attempt.resuming && game.begun) notify("Your game is as you left it.");
  attempt.resuming = false;
  store.games.write(puzzle, game.attempt);
});
