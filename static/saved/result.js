// The code of a result, as `formats/links/` writes it. See docs/links.md.

/** @import { Attempt, GameData } from "./walk.js" */

const BLOCK = 65535; // the most that DEFLATE stores as it is

/** @type {(number: number) => number[]} */
const varint = (number) => (number < 128 ? [number] : [number & 127 | 128, ...varint(number >> 7)]);

/** @param {string} text */
function sized(text) {
  const bytes = new TextEncoder().encode(text);
  return [...varint(bytes.length), ...bytes];
}

/** @param {number[]} payload */
function seal(payload) {
  let crc = -1;
  for (const byte of payload) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  const bytes = [...payload, ...[24, 16, 8, 0].map((shift) => (~crc >>> shift) & 255)];
  const text = btoa(bytes.map((byte) => String.fromCharCode(byte)).join(""));
  return `1${text.replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "")}`.replace(
    /[-_]$/,
    "$&0",
  );
}

/** @type {(game: GameData, attempt: Attempt) => string} */
export function codeOf(game, { route, entries }) {
  if (entries.length) {
    return `n${seal(entries.flatMap(([at, step]) => [at, step + 1]).flatMap(varint))}`;
  }
  if (route.length <= game.given.length) return "";
  const squares = route.map((place) => [Math.floor(place / game.cols), place % game.cols]);
  const bits = squares.slice(1).map(([row, col], step) => {
    const leap = String([row - squares[step][0], col - squares[step][1]]);
    return game.leaps.findIndex((one) => String(one) === leap).toString(2).padStart(3, "0");
  });
  const bytes = (bits.join("").match(/.{1,8}/g) ?? []).map((byte) =>
    parseInt(byte.padEnd(8, "0"), 2)
  );
  return seal([...[...squares[0], bits.length].flatMap(varint), ...bytes]);
}

/** @type {(set: string, name: string, games: GameData[], attempts: Attempt[]) => string} */
export function resultCode(set, name, games, attempts) {
  const body = [
    ...[...atob(set)].map((byte) => byte.charCodeAt(0)),
    ...sized(name),
    0,
    ...attempts.flatMap((attempt, index) => [
      ...sized(codeOf(games[index], attempt)),
      ...[attempt.hints, attempt.reveals].flatMap(varint),
    ]),
  ];
  const blocks = [];
  for (let at = 0; at < body.length; at += BLOCK) {
    const block = body.slice(at, at + BLOCK);
    const [low, high] = [block.length & 255, block.length >> 8];
    blocks.push([Number(at + BLOCK >= body.length), low, high, low ^ 255, high ^ 255], block);
  }
  return seal([0, 2, ...blocks.flat()]);
}
