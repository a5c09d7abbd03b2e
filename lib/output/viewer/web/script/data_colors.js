// Colors by a column of data: a ramp for numbers, and categories for the rest.
import { UNCHANGED_COLORS, alongRamp, blend } from './colors.js';
import { hashOf } from './hash.js';
import { grouped } from './dom.js';

/** @typedef {import('./build.js').Build} Build */
/** @typedef {import('./colors.js').Coloring} Coloring */
/** @typedef {import('./colors.js').Stop} Stop */
/** @typedef {(string | undefined)[]} Values A column's, by the index of the place. */
/** @typedef {{colorOf: (value: string) => number, legend: Coloring['legend']}} Scale */

const NO_VALUE_COLOR = 0xdcdad6;
const RAMP_COLORS = [0xfff7c4, 0xfee08b, 0xfdb863, 0xf68d55, 0xe2625c, 0xb8467a, 0x7d3c8c];
// Round the wheel of hues, so that no two that follow each other mix to gray.
const CATEGORY_COLORS = [
  0xe8837a, 0xb98a62, 0xf59f54, 0xf2c14e, 0xfbeea0, 0xc4d860, 0x7fbf7b, 0x55b9ab, 0x7f9be0,
  0xa98fd6, 0xc4629a, 0xee9fcb,
];
const BOOLEAN_COLORS = { true: 0x55b98b, false: 0xf6d9a8 };
const MOST_DIGITS = 15;

/** @param {number[]} numbers */
const isRising = (numbers) => numbers.every((number, i) => !i || numbers[i - 1] < number);

/**
 * Stops with as many different values between any two, so that a few giants do not leave all the
 * rest in one color. They are as round as they can be and still differ.
 * @param {number[]} numbers
 * @returns {Stop[]}
 */
export function fitRamp(numbers) {
  const sorted = new Float64Array(numbers).sort().filter((number, i, all) => number !== all[i - 1]);
  const last = Math.min(sorted.length, RAMP_COLORS.length) - 1;
  /** @template Item @param {ArrayLike<Item>} items @param {number} stop */
  const pick = (items, stop) => items[Math.round((items.length - 1) * (last ? stop / last : 0.5))];
  const exact = Array.from({ length: last + 1 }, (_, stop) => pick(sorted, stop));
  /** @param {number} digits */
  const rounded = (digits) =>
    exact.map((number, stop) => (stop % last ? Number(number.toPrecision(digits)) : number));
  let digits = 2;
  while (digits <= MOST_DIGITS && !isRising(rounded(digits))) digits++;
  const values = digits > MOST_DIGITS ? exact : rounded(digits);
  return values.map((value, stop) => [value, pick(RAMP_COLORS, stop)]);
}

/**
 * As short as they can be and still differ.
 * @param {number[]} numbers
 */
function stopLabels(numbers) {
  for (let digits = 3; ; digits++) {
    const labels = numbers.map((number) =>
      number.toLocaleString('en', {
        notation: Math.abs(number) < 1e4 ? 'standard' : 'compact',
        maximumSignificantDigits: Math.abs(number) < 1e4 ? digits + 1 : digits,
      }),
    );
    if (new Set(labels).size === labels.length || digits > MOST_DIGITS) return labels;
  }
}

/** @param {Stop[]} stops @param {Values} values @returns {Scale & {isOutgrown: boolean}} */
export function rampScale(stops, values) {
  if (!stops.length) return { colorOf: () => NO_VALUE_COLOR, legend: [], isOutgrown: false };
  const last = stops.length - 1;
  const labels = stopLabels(stops.map(([value]) => value));
  const numbers = values.map(Number);
  const hasLess = numbers.some((number) => number < stops[0][0]);
  const hasMore = numbers.some((number) => number > stops[last][0]);
  if (hasLess) labels[0] = `≤ ${labels[0]}`;
  if (hasMore) labels[last] = `≥ ${labels[last]}`;
  return {
    colorOf: (value) => alongRamp(stops, Number(value)),
    legend: stops.map(([, color], stop) => [labels[stop], color, 'step']),
    isOutgrown: hasLess || hasMore,
  };
}

/** @type {Scale} */
export const BOOLEAN_SCALE = {
  colorOf: (value) => (value === 'true' ? BOOLEAN_COLORS.true : BOOLEAN_COLORS.false),
  legend: Object.entries(BOOLEAN_COLORS),
};

/**
 * A color of the palette while one is free, and then a paler mix of two. The search starts from the
 * value's hash, so that other pages mostly give it the same.
 * @param {string} value @param {Map<string, number>} assigned
 */
function categoryColor(value, assigned) {
  const hash = hashOf(value);
  const { length } = CATEGORY_COLORS;
  /** @param {number} turn */
  const colorAt = (turn) => CATEGORY_COLORS[(hash + turn) % length];
  if (assigned.size >= length) {
    const mix = blend(colorAt(0), colorAt(1), 0.2 + ((hash >> 8) & 0xff) / 425);
    return blend(mix, 0xffffff, 0.25 + (hash >> 16) / 850);
  }
  const taken = [...assigned.values()];
  let turn = 0;
  while (taken.includes(colorAt(turn))) turn++;
  return colorAt(turn);
}

/**
 * The commonest values get the clearest colors, and the legend.
 * @param {Values} values
 * @param {Map<string, number>} assigned the colors given so far, which this adds to
 * @returns {Scale}
 */
export function categoryScale(values, assigned) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const value of values) {
    if (value !== undefined) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  const ranked = [...counts].sort((a, b) => b[1] - a[1]).map(([value]) => value);
  for (const value of ranked) {
    if (!assigned.has(value)) assigned.set(value, categoryColor(value, assigned));
  }
  /** @param {string} value */
  const colorOf = (value) => assigned.get(value) ?? NO_VALUE_COLOR;
  const listed = ranked.slice(0, CATEGORY_COLORS.length);
  /** @type {Coloring['legend']} */
  const legend = listed.map((value) => [value, colorOf(value)]);
  const rest = ranked.length - listed.length;
  if (rest) legend.push([`and ${grouped(rest)} more`, 0, 'remark']);
  return { colorOf, legend };
}

/**
 * @param {Build} build @param {number} level @param {Values} values @param {Scale} scale
 * @returns {Coloring}
 */
export function byValues(build, level, values, { colorOf, legend }) {
  const colors = values.map((value) => (value === undefined ? undefined : colorOf(value)));
  const hasGaps = !colors.length || colors.includes(undefined);
  return {
    level: level || undefined,
    legend: hasGaps ? [...legend, ['no value', NO_VALUE_COLOR]] : legend,
    fill: (index) =>
      colors[build.holders[level]?.[index]] ??
      (build.locations.isGround(index) ? NO_VALUE_COLOR : UNCHANGED_COLORS.sea),
  };
}
