// Panning and zooming. The server draws the part in view, as a grid or as a picture.

import { events, queue, send, state } from "./outbox.js";
import { $, on } from "./page.js";

const SMALL_BOARD = 16;
const EDITING_PIXELS = 28;
const NEAREST_SPAN = 6;

let wanted = null; // {row, col, span}: the view asked for, by its centre, until it has arrived

const editingSpan = () => Math.round(Math.max($("#board .frame").clientWidth, $("#board .frame").clientHeight) / EDITING_PIXELS);
const longerSide = () => Math.max(state.fields.rows, state.fields.columns);

function view() {
  const { top, left, rows, cols } = state.part;
  return wanted ?? { row: top + rows / 2, col: left + cols / 2, span: state.span };
}

function look({ row, col, span }) {
  span = Math.round(Math.min(Math.max(span, NEAREST_SPAN), longerSide()));
  wanted = { row, col, span };
  // Worked out when its turn comes, so that a flurry of moves is one request.
  if (queue.some((item) => item.looks && typeof item.edit === "function")) return;
  const edit = () => {
    const corner = (centre, count) => Math.round(centre - Math.min(wanted.span, count) / 2);
    const { rows, columns } = state.fields;
    return `window ${corner(wanted.row, rows)},${corner(wanted.col, columns)},${wanted.span}`;
  };
  send(edit, { looks: true });
}

/** Zoom by a factor, keeping a point (given as fractions of the frame) where it is. */
function zoom(factor, [down, across] = [0.5, 0.5]) {
  const { row, col, span } = view();
  const closer = 1 - Math.max(span * factor, NEAREST_SPAN) / span;
  const { rows, cols } = state.part;
  look({
    row: row + (down - 0.5) * rows * closer * (span / state.span),
    col: col + (across - 0.5) * cols * closer * (span / state.span),
    span: span * factor,
  });
}

function fractions(element, { clientX, clientY }) {
  const box = element.getBoundingClientRect();
  return [(clientY - box.top) / box.height, (clientX - box.left) / box.width];
}

export const bringIntoView = ([row, col]) => look({ row, col, span: view().span });

/** Follow a drag by sliding what is drawn, then ask for the new view. A tap zooms in to edit. */
export function pan(start) {
  const frame = $("#board .frame");
  const from = fractions(frame, start);
  const { top, left, rows, cols } = state.part;
  const slide = (event) => {
    const offset = `${event.clientX - start.clientX}px ${event.clientY - start.clientY}px`;
    for (const layer of frame.children) layer.style.translate = offset;
  };
  const finish = (event) => {
    const [down, across] = fractions(frame, event);
    const { row, col, span } = view();
    const tapped = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < 6;
    if (!tapped) look({ row: row + (from[0] - down) * rows, col: col + (from[1] - across) * cols, span });
    else look({ row: top + down * rows, col: left + across * cols, span: Math.min(span, editingSpan()) });
  };
  return { move: slide, end: finish };
}

on("click", "[data-zoom]", ({ dataset }) => {
  zoom({ in: 0.5, out: 2, fit: longerSide() }[dataset.zoom]);
});

on("pointerdown", "#overview", (overview, event) => {
  const [down, across] = fractions(overview, event);
  bringIntoView([down * state.fields.rows, across * state.fields.columns]);
});

$("#board").addEventListener("wheel", (event) => {
  const frame = event.target.closest(".frame");
  const zoomable = event.ctrlKey || $("#board .picture") || state.span < longerSide();
  if (!frame || !zoomable || $("#zoom").hidden) return;
  event.preventDefault();
  zoom(2 ** Math.max(-1, Math.min(1, event.deltaY / (event.ctrlKey ? 60 : 200))), fractions(frame, event));
}, { passive: false });

on("keydown", "#board", (_, event) => {
  if ($("#zoom").hidden || event.ctrlKey || event.metaKey) return;
  const factor = { "+": 0.5, "=": 0.5, "-": 2 }[event.key];
  if (factor) return zoom(factor);
  if (!event.target.matches(".picture")) return;
  const { row, col, span } = view();
  const [down, across] = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key] ?? [];
  if (event.key === "Enter") look({ row, col, span: editingSpan() });
  else if (down === undefined) return;
  else look({ row: row + (down * span) / 4, col: col + (across * span) / 4, span });
  event.preventDefault();
});

events.addEventListener("changed", () => {
  const { top, left, rows, cols } = state.part;
  const zoomed = state.span < longerSide();
  if (!queue.some((item) => item.looks)) {
    wanted = null;
    for (const layer of $("#board .frame")?.children ?? []) layer.style.translate = "";
  }
  $("#zoom").hidden = longerSide() <= SMALL_BOARD;
  $("#stage").classList.toggle("zoomable", !$("#zoom").hidden);
  $("[data-zoom=out]").disabled = $("[data-zoom=fit]").disabled = !zoomed;
  const where = zoomed ? `Rows ${top}–${top + rows - 1}, columns ${left}–${left + cols - 1}. ` : "";
  const moving = zoomed && $("#tool-pan") ? "The Pan tool moves the view." : "";
  $("#where").textContent = where + ($("#board .picture") ? "Drag to pan; click to zoom in." : moving);
});
