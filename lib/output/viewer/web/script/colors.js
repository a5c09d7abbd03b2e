// The ways to color a map.
import { hashOf } from './hash.js';
import { KINDS } from './place.js';
import { CHANGE_TYPES } from './compare.js';

/** @typedef {import('./build.js').Build} Build */
/** @typedef {import('./compare.js').Comparison} Comparison */

/**
 * Another build, for deepening the pixels that belong to a different place in it.
 * @typedef {object} Rival
 * @property {import('./raster.js').Raster} raster
 * @property {Int32Array} own for each location here, its holder's index in the other, or -1
 * @property {Int32Array} others for each of the other's locations, the place that holds it
 */

/**
 * @typedef {object} Coloring
 * @property {(location: number) => number} fill by its index, as 0xrrggbb
 * @property {[meaning: string, color: number, shape?: string][]} legend
 * @property {number} [level] the one whose borders always show
 * @property {boolean} [isPlain] whether impassable ground is left without its hatching
 * @property {boolean} [isOutgrown] whether it has values beyond the ends of its ramp
 * @property {Rival} [rival]
 */

/** @typedef {[value: number, color: number]} Stop One of a ramp's, which rise. */

const HUES = [0xf0dc9c, 0xc3d8a4, 0xeebdb5, 0xcfc2e0, 0xf4c89b, 0xb0d7c1, 0xdccaab, 0xe6c3d6];
const BLUES = [0xb9d9ea, 0xc6e2ef, 0xb0d2e7, 0xbfdfe8, 0xb7d3ec];
const STONE = 0xb5afa7;
const WHITE = 0xffffff;

/** @type {Record<string, number>} */
const KIND_COLORS = { land: 0xdfe3b4, impassable: 0xb5afa7, sea: 0xb9d9ea, lake: 0x7cc3dc };

/** @type {Record<string, number>} */
export const UNCHANGED_COLORS = {
  land: 0xf6f3ea,
  impassable: 0xe4e0d8,
  sea: 0xd3e4ee,
  lake: 0xd3e4ee,
};

export const PASSED_COLOR = 0xefb63f;
export const CHANGE_COLORS = {
  retired: 0xee7358,
  new: 0x45c09b,
  reshaped: 0xfbe9ae,
  amended: 0xc9b1ee,
};

// Terrains are the user's own words. The usual ones get the colors that people expect.
/** @type {[RegExp, number][]} */
const TERRAIN_COLORS = [
  [/ice|snow|glacier|arctic/, 0xf3f6f8],
  [/tundra/, 0xc9d2c8],
  [/mountain|alp/, 0xa8917d],
  [/hill|highland|plateau/, 0xcdb583],
  [/desert|sand|dune/, 0xf4e3a8],
  [/steppe|savann?a|dry/, 0xe0d383],
  [/jungle|rain/, 0x56a06e],
  [/forest|wood|taiga/, 0x87b673],
  [/marsh|swamp|wetland|bog/, 0x8fbfae],
  [/farm/, 0xdde98c],
  [/plain|grass|flat/, 0xc5dd9a],
  [/urban|city/, 0xd99a92],
  [/ocean|deep/, 0x9cc3e0],
  [/sea\b|water|shallow/, 0xb9d9ea],
  [/lake/, 0x7cc3dc],
];

/** @type {Stop[]} In metres. */
const HEIGHT_COLORS = [
  [0, 0x9cc795],
  [200, 0xc6dca2],
  [500, 0xeeeab4],
  [1000, 0xe8cd94],
  [2000, 0xcda27c],
  [4000, 0xb39c94],
  [6000, 0xf7f5f3],
];

/** @param {number} from @param {number} to @param {number} part from 0 to 1 */
export function blend(from, to, part) {
  const share = Math.round(part * 256);
  const outer = ((from & 0xff00ff) * (256 - share) + (to & 0xff00ff) * share) >>> 8;
  const green = ((from & 0xff00) * (256 - share) + (to & 0xff00) * share) >>> 8;
  return (outer & 0xff00ff) | (green & 0xff00);
}

/** @param {Stop[]} stops @param {number} value */
export function alongRamp(stops, value) {
  const next = stops.findIndex((stop) => stop[0] > value);
  if (next <= 0) return stops[next ? stops.length - 1 : 0][1];
  const low = stops[next - 1];
  const high = stops[next];
  return blend(low[1], high[1], (value - low[0]) / (high[0] - low[0]));
}

/**
 * Gives each place that has no hue yet the one that its neighbors have least, the largest first.
 * @param {import('./place.js').PlaceTable} places
 * @param {Map<string, number>} assigned the hues by key, which this adds to
 */
function chooseApart(places, assigned) {
  const chosen = places.keys.map((key) => assigned.get(key));
  const bare = [];
  for (let index = 0; index < chosen.length; index++) {
    if (!chosen[index]) bare.push(places.at(index));
  }
  for (const { index, key, isGround, neighbors } of bare.sort((a, b) => b.pixels - a.pixels)) {
    const hues = isGround ? HUES : BLUES;
    const first = hashOf(key);
    let best = WHITE;
    for (let i = 0, least = Infinity; least && i < hues.length; i++) {
      const hue = hues[(first + i) % hues.length];
      const clashes = neighbors.filter((other) => chosen[other.index] === hue).length;
      if (clashes < least) [least, best] = [clashes, hue];
    }
    assigned.set(key, (chosen[index] = best));
  }
  return chosen;
}

/**
 * @param {Build} build @param {number} level @param {Build} newest
 * @param {Map<string, number>} assigned
 * @returns {Coloring}
 */
export function byLevel(build, level, newest, assigned) {
  if (build !== newest) chooseApart(newest.byKey[level], assigned);
  const chosen = chooseApart(build.byKey[level], assigned);
  const below = Math.max(level - 1, 0);
  const { locations, holders } = build;
  const { keyHash } = build.byKey[below].numbers;
  return {
    level,
    legend: [],
    fill(index) {
      const hue = chosen[holders[level][index]] ?? WHITE;
      if (!locations.isGround(index)) return BLUES.includes(hue) ? hue : BLUES[0];
      if (locations.kindOf(index) === 'impassable') return blend(hue, STONE, 0.6);
      return level ? blend(hue, WHITE, (keyHash[holders[below][index]] % 4) * 0.09) : hue;
    },
  };
}

/** @param {Build} build @param {number} level @param {Comparison} comparison @returns {Coloring} */
export function byChange(build, level, comparison) {
  const absent = build === comparison.after ? 'retired' : 'new';
  const other = comparison.otherThan(build);
  const { locations, holders } = build;
  const [places, others] = [build.byKey[level], other.byKey[level]];
  const matching = comparison.matching(level);
  const twins = (build === comparison.after ? matching.formerTwins : matching.twins).map(
    (twin, index) => (twin >= 0 && others.keys[twin] === places.keys[index] ? twin : -1),
  );
  const changes = comparison.changesAt(level);
  const isComparable = comparison.hasOutlines && places.count && others.count;
  return {
    rival: isComparable
      ? {
          raster: other.raster,
          own: holders[level].map((index) => twins[index]),
          others: other.holders[level],
        }
      : undefined,
    level: level || undefined,
    legend: CHANGE_TYPES.filter((type) => type !== absent).map((type) => [
      type,
      CHANGE_COLORS[type],
    ]),
    fill(index) {
      const change = places.count && changes.get(places.keys[holders[level][index]]);
      if (!change) return UNCHANGED_COLORS[locations.kindOf(index)];
      const color = CHANGE_COLORS[change.type];
      return locations.isGround(index) ? color : blend(color, UNCHANGED_COLORS.sea, 0.55);
    },
  };
}

/**
 * @param {Build} build @param {Build[]} builds all that the page has
 * @param {Map<string, number>} colors those given so far, which this adds to
 * @returns {Coloring}
 */
export function byTerrain(build, builds, colors) {
  const taken = new Set(colors.values());
  for (const name of builds.flatMap(({ terrains }) => terrains)) {
    if (colors.has(name)) continue;
    const usual = TERRAIN_COLORS.find(([words]) => words.test(name.toLowerCase()))?.[1];
    let color = usual ?? HUES[hashOf(name) % HUES.length];
    for (let turn = 1; taken.has(color); turn++) {
      color = blend(color, hashOf(`${turn}${name}`), 0.25);
    }
    colors.set(name, color);
    taken.add(color);
  }
  const { locations } = build;
  const dry = new Set();
  for (let index = 0; index < locations.count; index++) {
    if (locations.isGround(index)) dry.add(locations.terrainOf(index));
  }
  return {
    legend: [...colors].filter(([name]) => build.terrains.includes(name)),
    fill(index) {
      const terrain = locations.terrainOf(index);
      const color = colors.get(terrain) ?? UNCHANGED_COLORS[locations.kindOf(index)];
      // Water that has a terrain of the land must still look like water.
      return !locations.isGround(index) && dry.has(terrain)
        ? blend(color, UNCHANGED_COLORS.sea, 0.8)
        : color;
    },
  };
}

/** @param {Build} build @returns {Coloring} */
export function byElevation({ hasElevation, locations }) {
  return {
    legend: hasElevation
      ? HEIGHT_COLORS.map(([metres, color]) => [`${metres} m`, color, 'step'])
      : [],
    fill: (index) =>
      locations.isGround(index) && hasElevation
        ? alongRamp(HEIGHT_COLORS, locations.numbers.elevation[index])
        : UNCHANGED_COLORS[locations.kindOf(index)],
  };
}

/** @param {Build} build @returns {Coloring} */
export function byKind({ locations }) {
  return {
    legend: KINDS.map((kind) => [kind, KIND_COLORS[kind]]),
    fill: (index) => KIND_COLORS[locations.kindOf(index)],
  };
}
