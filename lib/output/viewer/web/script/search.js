// Finds places by key, name or id, whatever the case and the accents.

/** @typedef {import('./build.js').Build} Build */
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

export class Index {
  /** @type {{reference: Reference, key: string, name: string, id: number, weight: number}[]} */
  #entries = [];

  /** @param {Build} after @param {Build | undefined} before */
  constructor(after, before) {
    /** @type {Map<string, string>} */
    const names = new Map();
    /** @param {Reference} reference @param {Place | undefined} place @param {boolean} isLive */
    const add = (reference, place, isLive) => {
      const spelled = place?.name ?? '';
      const name = names.get(spelled) ?? folded(spelled);
      names.set(spelled, name);
      const key = ` ${reference.key.replaceAll('_', ' ')}`;
      this.#entries.push({
        reference,
        key,
        name,
        id: place?.id ?? 0,
        weight: isLive && place ? place.pixels : 0,
      });
    };
    for (const place of after.places.flat()) add(place, place, true);
    for (const place of before?.places.flat() ?? []) {
      if (!after.twinOf(place)) add(place, place, false);
    }
    for (const former of after.formers.flatMap((formers) => [...formers.values()])) {
      if (!before?.twinOf(former)) add(former, undefined, false);
    }
  }

  /**
   * The best first, and of equals the largest.
   * @param {string} text
   * @returns {Reference[]}
   */
  find(text) {
    if (/^#\d+$/.test(text)) {
      return this.#entries
        .filter(({ id }) => id && id === Number(text.slice(1)))
        .map(({ reference }) => reference);
    }
    const query = folded(text);
    const found = [];
    for (const { reference, key, name, weight } of query.trim() ? this.#entries : []) {
      const byKey = key === query ? -1 : distanceOf(key, query);
      const distance = Math.min(byKey, distanceOf(name, query));
      // Of places with one name, those whose keys come from it are the likelier.
      if (distance < Infinity)
        found.push({ reference, distance: distance + (byKey < Infinity ? 0 : 0.5), weight });
    }
    return found
      .sort(
        (a, b) =>
          a.distance - b.distance || b.weight - a.weight || b.reference.level - a.reference.level,
      )
      .map(({ reference }) => reference);
  }
}
