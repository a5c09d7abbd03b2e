// What became of each place between two builds. A level is compared when it is first asked for.
import { Matching } from './matching.js';

/** @typedef {import('./build.js').Build} Build */
/** @typedef {import('./build.js').Place} Place */
/** @typedef {'new' | 'retired' | 'reshaped' | 'amended'} ChangeType */
/** @typedef {{fact: string, from: string, to: string}} Amendment */

/**
 * @typedef {object} Change
 * @property {ChangeType} type the first that fits of retired, new, amended and reshaped
 * @property {Place} place the newer one, unless it is retired
 * @property {number} gained pixels
 * @property {number} lost
 * @property {Amendment[]} amendments what changed besides its outline
 */

/** @type {ChangeType[]} */
export const CHANGE_TYPES = ['retired', 'new', 'reshaped', 'amended'];

/**
 * A terrain counts only where both builds tell it.
 * @param {Place} old
 * @param {Place} now
 */
function amendmentsOf(old, now) {
  /** @type {Amendment[]} */
  const found = [];
  const [was = '', is = ''] = [old.parent?.key, now.parent?.key];
  if (old.name !== now.name) found.push({ fact: 'name', from: old.name, to: now.name });
  if (old.kind !== now.kind) found.push({ fact: 'kind', from: old.kind, to: now.kind });
  if (was !== is) found.push({ fact: 'parent', from: was, to: is });
  if (old.terrain && now.terrain && old.terrain !== now.terrain)
    found.push({ fact: 'terrain', from: old.terrain, to: now.terrain });
  return found;
}

/**
 * The old places whose twin may differ in any way. All the others never become objects.
 * @param {Matching} matching @param {Int32Array | undefined} shared their pixels, with the twin
 * @param {Int32Array | undefined} parentTwins by key, on the level above
 */
function unlikePlaces({ twins, keyTwins, olds, news }, shared, parentTwins) {
  const { names, pixels } = olds;
  const { names: newNames, pixels: newPixels } = news;
  const { kind, parent, terrain } = olds.numbers;
  const { kind: newKind, parent: newParent, terrain: newTerrain } = news.numbers;
  const sameTerrains = olds.build.terrains.map((name) => news.build.terrains.indexOf(name));
  const found = [];
  for (let old = 0; old < twins.length; old++) {
    const now = twins[old];
    const isAlike =
      now < 0 ||
      (keyTwins[old] === now &&
        names[old] === newNames[now] &&
        kind[old] === newKind[now] &&
        (parent[old] < 0
          ? newParent[now] < 0
          : newParent[now] >= 0 && parentTwins?.[parent[old]] === newParent[now]) &&
        (terrain[old] < 0 ||
          newTerrain[now] < 0 ||
          sameTerrains[terrain[old]] === newTerrain[now]) &&
        (!shared || (shared[old] === pixels[old] && shared[old] === newPixels[now])));
    if (!isAlike) found.push(olds.at(old));
  }
  return found;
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
  #changes = [];
  /** @type {Matching[]} */
  #matchings = [];
  /** @type {{kept: Int32Array, passed: Map<number, number>} | undefined} */
  #overlaps;
  #across = { slope: 1, offset: 0 };
  #down = { slope: 1, offset: 0 };

  /** @param {Build} before @param {Build} after */
  constructor(before, after) {
    this.before = before;
    this.after = after;
    const [was, now] = [before.raster, after.raster];
    this.hasOutlines = was.width === now.width && was.height === now.height;
    if (!this.hasOutlines) this.#align();
  }

  // A canvas may have been cropped or scaled. The centers of the kept locations tell which.
  #align() {
    const { before, after } = this;
    const kept = before.locations.places.flatMap((old) => {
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

  /** @param {number} level */
  matching(level) {
    return (this.#matchings[level] ??= new Matching(this.before, this.after, level));
  }

  /**
   * The same place in the other build, also if it was rekeyed.
   * @param {Place} place
   */
  counterpartOf(place) {
    return this.matching(place.level).counterpartOf(place);
  }

  /** The pixels that each old location kept, and those that passed to each other one. */
  #findOverlaps() {
    const { before, after } = this;
    const { twins } = this.matching(0);
    const count = after.locations.count;
    const kept = before.locations.pixels.slice();
    /** @type {Map<number, number>} */
    const passed = new Map();
    /** @param {number} old @param {number} now @param {number} length */
    const visit = (old, now, length) => {
      kept[old] -= length;
      passed.set(old * count + now, (passed.get(old * count + now) ?? 0) + length);
    };
    for (const y of after.changedSince(before) ?? after.raster.rows.keys())
      before.raster.eachDifference(after.raster, y, twins, visit);
    return { kept, passed };
  }

  /** The pixels that each old place shares with its twin. @param {number} level */
  #sharedPixels(level) {
    const { kept, passed } = (this.#overlaps ??= this.#findOverlaps());
    const { twins } = this.matching(level);
    const [olds, news] = [this.before.holders[level], this.after.holders[level]];
    const shared = new Int32Array(twins.length);
    if (!olds || !news) return shared;
    const locations = this.matching(0).twins;
    for (let old = 0; old < kept.length; old++) {
      if (kept[old] && twins[olds[old]] === news[locations[old]]) shared[olds[old]] += kept[old];
    }
    for (const [pair, pixels] of passed) {
      const holder = olds[Math.floor(pair / news.length)];
      if (twins[holder] === news[pair % news.length]) shared[holder] += pixels;
    }
    return shared;
  }

  /** @param {number} level */
  #compareLevel(level) {
    const matching = this.matching(level);
    const { twins, news, retired, issued } = matching;
    const shared = this.hasOutlines ? this.#sharedPixels(level) : undefined;
    /** @type {Map<string, Change>} */
    const changes = new Map();
    /** @param {ChangeType} type @param {Place} place @param {Amendment[]} amendments */
    const note = (type, place, gained = 0, lost = 0, amendments = []) =>
      changes.set(place.key, { type, place, gained, lost, amendments });
    for (const old of retired) note('retired', old);
    for (const now of issued) note('new', now);
    const above = this.after.byKey[level + 1] && this.matching(level + 1);
    for (const old of unlikePlaces(matching, shared, above?.keyTwins)) {
      const now = news.at(twins[old.index]);
      const gained = shared ? now.pixels - shared[old.index] : 0;
      const lost = shared ? old.pixels - shared[old.index] : 0;
      const amendments = amendmentsOf(old, now);
      if (old.key !== now.key) {
        if (matching.isRekeyed(now)) note('new', now, gained, lost, amendments);
      } else if (amendments.length) note('amended', now, gained, lost, amendments);
      else if (gained || lost) note('reshaped', now, gained, lost);
    }
    return changes;
  }

  /** By key. @param {number} level */
  changesAt(level) {
    return (this.#changes[level] ??= this.#compareLevel(level));
  }

  /** @param {{level: number, key: string}} place */
  changeOf({ level, key }) {
    return this.changesAt(level).get(key);
  }

  /**
   * By key, but the reshaped with the most changed first. A place may be reshaped, amended and
   * rekeyed at once, and is then in each of those lists.
   * @param {number} level
   * @param {ChangeType} type
   */
  list(level, type) {
    const all = [...this.changesAt(level).values()];
    if (type === 'reshaped')
      return all
        .filter(({ gained, lost }) => gained || lost)
        .sort((a, b) => upheaval(b) - upheaval(a));
    if (type !== 'amended') return all.filter((change) => change.type === type);
    return all
      .filter(({ amendments }) => amendments.length)
      .sort((a, b) => a.place.index - b.place.index);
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
