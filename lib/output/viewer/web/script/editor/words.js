// From places and gestures to the words of a line, and back.
import { LEVELS } from '../build.js';
import { countOf } from '../dom.js';
import { modulo } from '../raster.js';

/** @typedef {import('../build.js').Build} Build */
/** @typedef {import('../build.js').Place} Place */
/** @typedef {import('../gestures.js').Point} Point */
/** @typedef {import('./connection.js').Word} Word */

/**
 * One by its name, and more by their number.
 * @param {Place[]} places
 */
export const titleOfAll = (places) =>
  places.length === 1 ? places[0].title : countOf(places.length, LEVELS[places[0]?.level ?? 0]);

/**
 * Its key, with the level only where another level has that key too.
 * @param {Build} build @param {import('../search.js').Reference} reference
 */
export function wordFor(build, { level, key }) {
  const isShared = build.byKey.some((places, other) => other !== level && places.has(key));
  return isShared || !build.byKey[level].has(key) ? `${LEVELS[level]}/${key}` : key;
}

/** @param {Place[]} places */
export const wordsFor = (places) => places.map((place) => wordFor(place.build, place));

/**
 * Nothing, if the field was left empty.
 * @param {string} option @param {HTMLInputElement} field @returns {Word[]}
 */
export const optionFrom = (option, { value }) => (value.trim() ? [{ option }, value.trim()] : []);

/** @param {Point} a @param {Point} b */
export const distanceBetween = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Point} point @param {Point} from @param {Point} to */
function distanceToSegment(point, from, to) {
  const [east, south] = [to.x - from.x, to.y - from.y];
  const along = ((point.x - from.x) * east + (point.y - from.y) * south) / (east ** 2 + south ** 2);
  const part = Math.min(Math.max(along || 0, 0), 1);
  return distanceBetween(point, { x: from.x + part * east, y: from.y + part * south });
}

/**
 * By the method of Douglas and Peucker.
 * @param {Point[]} points @param {number} slack how far the line may move @returns {Point[]}
 */
function simplified(points, slack) {
  if (points.length < 3) return points;
  const ends = [points[0], points[points.length - 1]];
  let [farthest, most] = [0, slack];
  points.forEach((point, i) => {
    const distance = distanceToSegment(point, ends[0], ends[1]);
    if (distance > most) [farthest, most] = [i, distance];
  });
  if (!farthest) return ends;
  return [
    ...simplified(points.slice(0, farthest + 1), slack),
    ...simplified(points.slice(farthest), slack).slice(1),
  ];
}

/**
 * It starts on the canvas, and runs on beyond the seam where it crosses that.
 * @param {Point[]} points @param {import('../raster.js').Raster} raster @param {number} slack
 * @returns {Word[]}
 */
export function lineWords(points, { wrap, width }, slack) {
  const start = Math.floor(points[0].x);
  const shift = wrap ? modulo(start, width) - start : 0;
  const pixels = simplified(points, slack).map(
    ({ x, y }) => `${Math.floor(x) + shift},${Math.floor(y)}`,
  );
  return [{ option: 'line' }, ...pixels.filter((pixel, i) => pixel !== pixels[i - 1])];
}

/**
 * The place that `KEY` or `LEVEL/KEY` means now, which may be an heir.
 * @param {Build} build @param {string} word
 */
export function placeMeant(build, word) {
  const [key, name] = word.split('/').reverse();
  const levels = [...build.levels.keys()].filter((level) => !name || LEVELS[level] === name);
  return [
    ...levels.map((level) => build.byKey[level].get(key)),
    ...levels.map((level) => build.formers[level].get(key)?.heir),
  ].find(Boolean);
}

/**
 * The place that a line is best seen at.
 * @param {Build} build @param {{words: string, issued: string[]}} line
 */
export function placeOfLine(build, { words, issued }) {
  const [verb, ...rest] = words.match(/"(\\.|[^"\\])*"|\S+/g) ?? [];
  const named = verb === 'group' || verb === 'set' ? rest.slice(2) : rest;
  const made = verb === 'group' || verb === 'split' || verb === 'rekey' ? issued : [];
  return [...made, ...named.slice(0, 1), ...named.slice(-1), ...issued]
    .map((word) => placeMeant(build, word))
    .find(Boolean);
}
