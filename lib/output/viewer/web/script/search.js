// Finds places by id, by color, or by key or name whatever the case and the accents.
import { LEVELS } from './build.js';

/** @typedef {import('./build.js').Place} Place */
/** @typedef {{level: number, key: string}} Reference A key, live or not. */

// Letters that Unicode does not take apart into a plain one and a mark.
/** @type {Record<string, string | undefined>} */
const PLAIN_LETTERS = {
  ı: 'i',
  ł: 'l',
  ø: 'o',
  đ: 'd',
  ð: 'd',
  ħ: 'h',
  ə: 'e',
  ŧ: 't',
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  þ: 'th',
  ς: 'σ',
};

/**
 * Words of plain small letters, with a space before each.
 * @param {string} text
 */
function folded(text) {
  const letters = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}'‘’ʻʼ]/gu, '');
  const plain = letters.replace(/[^ -~]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
  return ` ${plain.replace(/[^\p{L}\p{N}]+/gu, ' ').trim()}`;
}

/**
 * 0 for the same words, then for a start, a later word, any part; else Infinity.
 * @param {string} text
 * @param {string} query
 */
function distanceOf(text, query) {
  if (!text.includes(query.slice(1))) return Infinity;
  if (text.startsWith(query)) return text === query ? 0 : 1;
  return text.includes(query) ? 2 : 3;
}

/**
 * The forms in which paint programs and games' files give a color. Its opacity is passed over.
 * @param {string} text
 */
export function colorIn(text) {
  const hex = /^(?:#|0?x)?([\da-f]{6})(?:ff)?$/i.exec(text);
  if (hex) return parseInt(hex[1], 16);
  const numbers = /^(?:rgba?)?[\s({]*(\d+(?:[\s,;]+\d+){2})(?:[\s,;/]+[\d.]+)?[\s)};]*$/i.exec(
    text,
  );
  const parts = numbers?.[1].split(/\D+/).map(Number);
  return parts?.every((part) => part < 256)
    ? parts.reduce((rgb, part) => rgb * 256 + part)
    : undefined;
}

/** @param {string} text */
export const idIn = (text) => (/^#?\d+$/.test(text) ? Number(text.replace('#', '')) : undefined);

/**
 * Takes `area/ankara` apart.
 * @param {string} text
 */
export function levelAndRest(text) {
  const [, name = '', rest] = /^(\w+)\s*\/\s*(.*)$/s.exec(text) ?? [];
  const level = LEVELS.indexOf(name.toLowerCase());
  return level < 0 ? { level: undefined, rest: text } : { level, rest };
}

/**
 * @typedef {object} Entry
 * @property {Reference} reference
 * @property {Place | undefined} place a key that only the ledger remembers has none
 * @property {string} key folded, as is the name
 * @property {string} name
 * @property {number} weight
 */

/**
 * The best first, and of equals the largest.
 * @param {Entry[]} entries @param {string} query folded
 */
function matchWords(entries, query) {
  const found = [];
  for (const entry of entries) {
    const byKey = entry.key === query ? -1 : distanceOf(entry.key, query);
    const distance = Math.min(byKey, distanceOf(entry.name, query));
    // Of places with one name, those whose keys come from it are the likelier.
    if (distance < Infinity)
      found.push({ entry, distance: distance + (byKey < Infinity ? 0 : 0.5) });
  }
  return found
    .sort(
      (a, b) =>
        a.distance - b.distance ||
        b.entry.weight - a.entry.weight ||
        b.entry.reference.level - a.entry.reference.level,
    )
    .map(({ entry }) => entry);
}

export class Index {
  #viewer;
  /** @type {Entry[]} Made at the first search in each pair of builds. */
  #entries = [];
  /** @type {object | undefined} The build or the comparison that they are of. */
  #indexed;
  /** @type {Map<string, string>} Folding is slow, and the next draft has much the same names. */
  #foldedNames = new Map();

  /** @param {import('./viewer.js').Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
  }

  #makeEntries() {
    const { after, comparison } = this.#viewer;
    const before = comparison?.before;
    const gone =
      before?.levels.flatMap(({ places }) => places).filter((place) => !after.twinOf(place)) ?? [];
    const formers = after.formers.flatMap((each) => [...each.values()]);
    return [
      ...after.levels
        .flatMap(({ places }) => places)
        .map((place) => this.#entryOf(place, place, place.pixels)),
      ...gone.map((place) => this.#entryOf(place, place, 0)),
      ...formers
        .filter((former) => !before?.twinOf(former))
        .map((former) => this.#entryOf(former, undefined, 0)),
    ];
  }

  /** @param {Reference} reference @param {Place | undefined} place @param {number} weight */
  #entryOf(reference, place, weight) {
    const spelled = place?.name ?? '';
    let name = this.#foldedNames.get(spelled);
    if (name === undefined) this.#foldedNames.set(spelled, (name = folded(spelled)));
    return { reference, place, key: ` ${reference.key.replaceAll('_', ' ')}`, name, weight };
  }

  /**
   * Six digits may be an id, a color or part of a name. All are found, in that order.
   * @param {string} text
   * @returns {Reference[]}
   */
  find(text) {
    const { level, rest } = levelAndRest(text);
    const [id, color, query] = [idIn(rest), colorIn(rest), folded(rest)];
    const hasWords = query.trim() ? !/^#\d+$/.test(rest) : level !== undefined;
    if (!hasWords && id === undefined) return [];
    const shown = this.#viewer.comparison ?? this.#viewer.after;
    if (shown !== this.#indexed) [this.#indexed, this.#entries] = [shown, this.#makeEntries()];
    const entries = this.#entries.filter(
      ({ reference }) => level === undefined || reference.level === level,
    );
    const found = new Set([
      ...entries.filter(({ place }) => place && place.id === id),
      ...entries.filter(({ place }) => place?.level === 0 && place.color === color),
      ...(hasWords ? matchWords(entries, query) : []),
    ]);
    return [...found].map(({ reference }) => reference);
  }
}
