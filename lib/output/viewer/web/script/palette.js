// Which colorings there are, and the colors that they have given out. A place or a value keeps its
// color for as long as the page is open, so that only what changed shows in a flip or a new draft.
import { LEVELS } from './build.js';
import { byChange, byElevation, byKind, byLevel, byTerrain } from './colors.js';
import { BOOLEAN_SCALE, byValues, categoryScale, fitRamp, rampScale } from './data_colors.js';

/** @typedef {import('./build.js').Build} Build */
/** @typedef {import('./colors.js').Coloring} Coloring */
/** @typedef {import('./compare.js').Comparison} Comparison */
/** @typedef {Coloring & {fills: Int32Array}} Painted */
/** @typedef {{level: number, name: string}} ColumnName */

/**
 * A column may be named like any other coloring, or like a column of another level.
 * @param {ColumnName} column
 */
export const coloringOf = ({ level, name }) => `data/${LEVELS[level]}/${name}`;

/** @param {string} coloring @returns {ColumnName | undefined} */
export function columnOf(coloring) {
  const [, level, name] = /^data\/(\w+)\/(.*)$/s.exec(coloring) ?? [];
  return level ? { level: LEVELS.indexOf(level), name } : undefined;
}

/** @param {Build} build @param {ColumnName} column */
export const findColumn = (build, { level, name }) =>
  build.columns[level]?.find((column) => column.name === name);

/** @param {import('./build.js').Column | undefined} column */
const isNumeric = (column) => column?.type === 'integer' || column?.type === 'decimal';

/** @param {Build} build @param {ColumnName} name */
function valuesOf(build, name) {
  const column = findColumn(build, name);
  return column ? build.byKey[name.level].keys.map((_, index) => column.valueOf({ index })) : [];
}

/** @param {Build} build @param {Comparison | undefined} comparison */
const buildsOf = (build, comparison) =>
  comparison ? [comparison.after, comparison.before] : [build];

/** @param {Build} build @param {Comparison | undefined} comparison */
export function coloringNames(build, comparison) {
  const columns = LEVELS.flatMap((_, level) =>
    buildsOf(build, comparison)
      .flatMap((each) => each.columns[level] ?? [])
      .map(({ name }) => coloringOf({ level, name })),
  );
  return [
    ...(comparison ? ['change'] : []),
    ...LEVELS.slice(0, build.levels.length),
    'kind',
    ...(build.terrains.length ? ['terrain'] : []),
    ...(build.hasElevation ? ['elevation'] : []),
    'locations.png',
    ...new Set(columns),
  ];
}

/** @param {Build} build @param {Coloring} coloring */
function fillsOf({ locations }, { fill }) {
  const fills = new Int32Array(locations.count);
  for (let index = 0; index < fills.length; index++) fills[index] = fill(index);
  return fills;
}

export class Palette {
  /** @type {Map<string, Map<string, number>>} By coloring, and then by key or value. */
  #assigned = new Map();
  /** @type {Map<string, import('./colors.js').Stop[]>} */
  #ramps = new Map();
  /** @type {WeakMap<Build | Comparison, Map<string, Painted>>} */
  #painted = new WeakMap();
  /** Whether the last coloring that was asked for has values beyond the ends of its ramp. */
  isOutgrown = false;

  /**
   * @param {{coloring: string, build: Build, comparison?: Comparison, changeLevel: number}} choice
   */
  paint({ coloring: name, build, comparison, changeLevel }) {
    const made = this.#painted.get(comparison ?? build) ?? new Map();
    const id = `${build === comparison?.before} ${name === 'change' && changeLevel} ${name}`;
    /** @type {Painted | undefined} */
    let painted = made.get(id);
    if (!painted) {
      const coloring =
        name === 'change' && comparison
          ? byChange(build, changeLevel, comparison)
          : this.#make(name, build, buildsOf(build, comparison));
      painted = { ...coloring, fills: fillsOf(build, coloring) };
      this.#painted.set(comparison ?? build, made.set(id, painted));
    }
    this.isOutgrown = Boolean(painted.isOutgrown);
    return painted;
  }

  /**
   * Lets a ramp be fitted to the values that there are now.
   * @param {string} name
   */
  refit(name) {
    this.#ramps.delete(name);
    this.#painted = new WeakMap();
  }

  /**
   * @param {string} name @param {Build} build @param {Build[]} builds all, the newest first
   * @returns {Coloring}
   */
  #make(name, build, builds) {
    const assigned = this.#assigned.get(name) ?? new Map();
    this.#assigned.set(name, assigned);
    const column = columnOf(name);
    if (column) return this.#byColumn(column, build, builds, assigned);
    if (name === 'locations.png')
      return { isPlain: true, legend: [], fill: (index) => build.locations.numbers.color[index] };
    if (name === 'terrain') return byTerrain(build, builds, assigned);
    if (name === 'elevation') return byElevation(build);
    if (name === 'kind') return byKind(build);
    return byLevel(
      build,
      Math.min(LEVELS.indexOf(name), build.levels.length - 1),
      builds[0],
      assigned,
    );
  }

  /**
   * @param {ColumnName} name @param {Build} build @param {Build[]} builds
   * @param {Map<string, number>} assigned
   * @returns {Coloring}
   */
  #byColumn(name, build, builds, assigned) {
    const column = findColumn(build, name);
    const values = valuesOf(build, name);
    if (!isNumeric(column)) {
      const scale = column?.type === 'boolean' ? BOOLEAN_SCALE : categoryScale(values, assigned);
      return byValues(build, name.level, values, scale);
    }
    const scale = rampScale(this.#rampOf(name, builds), values);
    return { ...byValues(build, name.level, values, scale), isOutgrown: scale.isOutgrown };
  }

  /**
   * It is kept from the time when there are two values to tell apart.
   * @param {ColumnName} name @param {Build[]} builds
   */
  #rampOf(name, builds) {
    const kept = this.#ramps.get(coloringOf(name));
    if (kept && kept.length > 1) return kept;
    const values = builds
      .filter((build) => isNumeric(findColumn(build, name)))
      .flatMap((build) => valuesOf(build, name));
    const stops = fitRamp(values.filter((value) => value !== undefined).map(Number));
    this.#ramps.set(coloringOf(name), stops);
    return stops;
  }
}
