// One gesture at a time on the board, by mouse, pen or finger. It ends wherever it is released.

import { board } from "./grid.js";
import { pan } from "./viewport.js";

/** `begin(event)` may return {move, end} to follow the pointer. A picture pans otherwise. */
export function onGesture(begin) {
  board.addEventListener("pointerdown", (down) => {
    if (!down.isPrimary || down.button !== 0 || !down.target.closest(".frame")) return;
    const gesture = begin(down) ?? (down.target.matches(".picture") ? pan(down) : null);
    if (!gesture) return;
    const listening = new AbortController();
    const listen = (type, handle) =>
      addEventListener(type, (event) => event.pointerId === down.pointerId && handle(event), listening);
    let last = down;
    const finish = (event) => {
      listening.abort();
      gesture.end?.(event);
    };
    listen("pointermove", (event) => {
      if (!event.buttons) return finish(last); // released where we could not see it
      const trail = event.getCoalescedEvents?.() ?? [];
      for (const point of trail.length ? trail : [event]) gesture.move?.(point);
      last = event;
    });
    listen("pointerup", finish);
    listen("pointercancel", () => finish(last));
  });
}
