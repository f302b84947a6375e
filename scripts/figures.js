// How every benchmark prints a figure.

/** @typedef {{ atMost?: number, atLeast?: number }} Target */

/**
 * Prints one line, with the target if there is one.
 * @param {string} what
 * @param {number} value
 * @param {string} unit
 * @param {Target} target
 * @returns {boolean} whether the target is met
 */
export function printFigure(what, value, unit, { atMost, atLeast } = {}) {
  const met = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
  const goal = atMost !== undefined ? `at most ${atMost}` : atLeast !== undefined ? `at least ${atLeast}` : "";
  const digits = Number.isInteger(value) || value >= 1000 ? 0 : value >= 10 ? 1 : 2;
  const verdict = goal && `${met ? "ok" : "MISSED"}, ${goal}`;
  console.log(`${what.padEnd(52)}${value.toFixed(digits).padStart(8)} ${unit.padEnd(4)}${verdict}`.trimEnd());
  return met;
}
