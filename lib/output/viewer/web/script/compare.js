// What changed between two builds. Places are matched by key.
import { LEVELS } from './build.js';

/** @typedef {import('./build.js').Build} Build */
/** @typedef {import('./build.js').Place} Place */
/** @typedef {'new' | 'retired' | 'reshaped' | 'amended'} ChangeType */

/**
 * @typedef {object} Change
 * @property {ChangeType} type
 * @property {Place} place the newer one, unless it is retired
 * @property {number} gained pixels
 * @property {number} lost
 * @property {string[]} amendments what changed besides its outline, in words
 */

/** @type {ChangeType[]} */
export const CHANGE_TYPES = ['retired', 'new', 'reshaped', 'amended'];

/** @type {Record<string, (place: Place) => string>} */
const COMPARED_FACTS = {
  name: (place) => place.name,
  kind: (place) => place.kind,
  parent: (place) => place.parent?.key ?? '',
};
const COMPARED = Object.entries(COMPARED_FACTS);

/** @param {Place} old @param {Place} now */
function amendmentsOf(old, now) {
  return COMPARED.filter(([, of]) => of(old) !== of(now)).map(
    ([fact, of]) => `${fact} ${of(old) || 'none'} → ${of(now) || 'none'}`,
  );
}

/**
 * A terrain counts only where both builds tell it.
 * @param {Place} old
 * @param {Place} now
 */
function terrainAmendments(old, now) {
  return old.terrain && now.terrain && old.terrain !== now.terrain
    ? [`terrain ${old.terrain} → ${now.terrain}`]
    : [];
}

/**
 * The part of its two outlines that they do not share.
 * @param {Change} change
 */
const upheaval = ({ place, gained, lost }) => (gained + lost) / (place.pixels + lost);

/**
 * The line through pairs of numbers that fits them best.
 * @param {[number, number][]} pairs
 * @param {number} guess the slope, if they do not tell
 */
function fitLine(pairs, guess) {
  /** @param {(from: number, to: number) => number} term */
  const mean = (term) => pairs.reduce((sum, [a, b]) => sum + term(a, b), 0) / (pairs.length || 1);
  const from = mean((a) => a);
  const to = mean((_, b) => b);
  const fitted = mean((a, b) => (a - from) * (b - to)) / mean((a) => (a - from) ** 2);
  const slope = fitted > 0 ? fitted : guess;
  return { slope, offset: to - slope * from };
}

export class Comparison {
  /** @type {Map<string, Change>[]} By level and key. */
  #changes = LEVELS.map(() => new Map());
  #across = { slope: 1, offset: 0 };
  #down = { slope: 1, offset: 0 };

  /** @param {Build} before @param {Build} after */
  constructor(before, after) {
    this.before = before;
    this.after = after;
    const [was, now] = [before.raster, after.raster];
    this.hasOutlines = was.width === now.width && was.height === now.height;
    if (!this.hasOutlines) this.#align();
    const overlaps = this.hasOutlines ? this.#overlaps() : [];
    LEVELS.forEach((_, level) => this.#compareLevel(level, overlaps));
  }

  // A canvas may have been cropped or scaled. The centers of the kept locations tell which.
  #align() {
    const { before, after } = this;
    const kept = before.locations.flatMap((old) => {
      const now = after.twinOf(old);
      return now ? [{ old, now }] : [];
    });
    const [was, is] = [before.raster, after.raster];
    this.#across = fitLine(
      kept.map(({ old, now }) => [old.x, now.x]),
      is.width / was.width,
    );
    this.#down = fitLine(
      kept.map(({ old, now }) => [old.y, now.y]),
      is.height / was.height,
    );
  }

  /** The pixels that each old location shares with each new one. */
  #overlaps() {
    const count = this.after.locations.length;
    const twins = new Int32Array(
      this.before.locations.map((old) => this.after.twinOf(old)?.index ?? -1),
    );
    const kept = new Int32Array(twins.length);
    /** @type {Map<number, number>} */
    const passed = new Map();
    this.before.raster.eachOverlap(this.after.raster, (old, now, length) => {
      if (twins[old] === now) kept[old] += length;
      else passed.set(old * count + now, (passed.get(old * count + now) ?? 0) + length);
    });
    return [
      ...Array.from(kept, (pixels, old) => ({ old, now: twins[old], pixels })),
      ...Array.from(passed, ([pair, pixels]) => ({
        old: Math.floor(pair / count),
        now: pair % count,
        pixels,
      })),
    ].filter(({ pixels }) => pixels);
  }

  /** @param {number} level @param {{old: number, now: number, pixels: number}[]} overlaps */
  #compareLevel(level, overlaps) {
    const { before, after } = this;
    const olds = before.places[level] ?? [];
    const twins = olds.map((old) => after.twinOf(old));
    const shared = new Int32Array(olds.length);
    for (const { old, now, pixels } of olds.length ? overlaps : []) {
      const holder = before.holders[level][old];
      const twin = twins[holder];
      if (twin && twin.index === after.holders[level][now]) shared[holder] += pixels;
    }
    /** @param {ChangeType} type @param {Place} place @param {string[]} amendments */
    const note = (type, place, gained = 0, lost = 0, amendments = []) =>
      this.#changes[level].set(place.key, { type, place, gained, lost, amendments });
    for (const old of olds) {
      const now = twins[old.index];
      if (!now) {
        note('retired', old);
        continue;
      }
      const gained = this.hasOutlines ? now.pixels - shared[old.index] : 0;
      const lost = this.hasOutlines ? old.pixels - shared[old.index] : 0;
      const amendments = [...amendmentsOf(old, now), ...terrainAmendments(old, now)];
      if (gained || lost) note('reshaped', now, gained, lost, amendments);
      else if (amendments.length) note('amended', now, 0, 0, amendments);
    }
    for (const now of after.places[level] ?? []) {
      if (!before.twinOf(now)) note('new', now);
    }
  }

  /** @param {{level: number, key: string}} place */
  changeOf({ level, key }) {
    return this.#changes[level].get(key);
  }

  /**
   * By key, but the reshaped with the most changed first.
   * @param {number} level
   * @param {ChangeType} type
   */
  list(level, type) {
    const found = [...this.#changes[level].values()].filter((change) => change.type === type);
    return type === 'reshaped' ? found.sort((a, b) => upheaval(b) - upheaval(a)) : found;
  }

  /** @param {number} level */
  count(level) {
    return this.#changes[level].size;
  }

  /** @param {Build} build */
  otherThan(build) {
    return build === this.after ? this.before : this.after;
  }

  /**
   * Where a point of one build's canvas lies on that of another, and how many times larger it is.
   * @param {{x: number, y: number}} point @param {Build} from @param {Build} to
   */
  convert({ x, y }, from, to) {
    const [across, down] = [this.#across, this.#down];
    if (from === to) return { x, y, growth: 1 };
    if (to === this.after) {
      return {
        x: x * across.slope + across.offset,
        y: y * down.slope + down.offset,
        growth: across.slope,
      };
    }
    return {
      x: (x - across.offset) / across.slope,
      y: (y - down.offset) / down.slope,
      growth: 1 / across.slope,
    };
  }
}
