// Draws an attempt on a saved game's board, with the page's own markup.

import { $, $$, make } from "../core/dom.js";
import { joins, numbersOf, phaseAfter, routeOf } from "./walk.js";

/** @import { Attempt, GameData } from "./walk.js" */

/** @type {(cell: HTMLElement, name: string, value: string | undefined) => void} */
function setData(cell, name, value) {
  if (value === undefined) delete cell.dataset[name];
  else cell.dataset[name] = value;
}

/**
 * The moves between numbers that follow each other.
 * @type {(game: GameData, numbers: Map<number, number>) => number[][]}
 */
const linksOf = (game, numbers) =>
  [...numbers].flatMap(([from, step]) =>
    (game.moves[from] ?? []).filter((to) => numbers.get(to) === step + 1).map((to) => [from, to])
  );

/** @type {(game: GameData, numbers: Map<number, number>) => number[]} */
export const clashesOf = (game, numbers) =>
  [...numbers.keys()].filter((at) =>
    [...numbers].some(([other, step]) => {
      const apart = Math.abs(step - Number(numbers.get(at)));
      return other !== at && (apart === 0 || (apart === 1 && !joins(game, at, other)));
    })
  );

/**
 * @param {HTMLElement} section
 * @param {GameData} game
 * @param {Attempt} attempt
 * @param {Map<number, string>} tints
 */
export function drawAttempt(section, game, attempt, tints) {
  const [route, isWritten] = [routeOf(game, attempt), game.sort === "numbers"];
  const steps = new Map(route.map((place, step) => [place, step]));
  const numbers = isWritten ? numbersOf(game, attempt.entries) : steps;
  const [figures, hatched] = game.looks[phaseAfter(game, route)];
  const standing = new Map(figures.map((index) => game.figures[index]));
  $$("[role=gridcell]", section).forEach((cell, place) => {
    const number = numbers.get(place) ?? (game.sort === "path" ? undefined : game.pins[place]);
    const label = number === undefined ? "" : String(number + game.first);
    cell.innerHTML = standing.get(place) ?? "";
    if (label) cell.append(make("b", { textContent: label }));
    if (!isWritten) setData(cell, "knight", place === route[route.length - 1] ? "" : undefined);
    if (game.sort === "path" && !standing.has(place)) {
      for (const name of ["star", "enemy"]) setData(cell, name, undefined);
    }
    setData(cell, "step", steps.get(place)?.toString());
    setData(cell, "attacked", hatched.includes(place) ? "" : undefined);
    setData(cell, "tint", tints.get(place));
    cell.dataset.name ??= String(cell.getAttribute("aria-label"));
    cell.setAttribute("aria-label", `${cell.dataset.name}${label && `, step ${label}`}`);
  });
  $$(".blanks u", section).forEach((blank, step) => {
    const pinned = Object.keys(game.pins).find((place) => game.pins[Number(place)] === step);
    blank.textContent = game.words?.letters[route[step] ?? Number(pinned)] ?? "";
  });
  const lines = isWritten ? linksOf(game, numbers) : [route];
  const point = (
    /** @type {number} */ at,
  ) => [at % game.cols + 0.5, Math.floor(at / game.cols) + 0.5];
  const path = lines.filter((line) => line.length).map((line) => `M${line.map(point).join(" ")}`);
  $(".line", section).innerHTML = `<path class="route" stroke-width=".06" d="${path.join("")}"/>`;
}
