// Each pupil's work on a saved file, where the browser lets a file keep anything.

/**
 * @typedef {import("./walk.js").Attempt} Attempt
 * @typedef {{who: string, name: string, position: number, best: Attempt[]}} Pupil
 */

/** @type {(key: string) => Pupil[]} the latest first */
export function pupilsAt(key) {
  try {
    return JSON.parse(localStorage.getItem(`knightweb-file-${key}`) ?? "[]");
  } catch {
    return [];
  }
}

/** @type {(key: string, pupil: Pupil) => void} */
export function keepPupil(key, pupil) {
  const others = pupilsAt(key).filter(({ who }) => who !== pupil.who);
  try {
    localStorage.setItem(`knightweb-file-${key}`, JSON.stringify([pupil, ...others]));
  } catch {
    // Forbidden, or full. The work lasts as long as the page.
  }
}
