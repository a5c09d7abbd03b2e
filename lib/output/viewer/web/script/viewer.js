// What the user has chosen to see, and every way to change it.
import { LEVELS } from './build.js';
import { PASSED_COLOR, coloringNames, makeColoring } from './colors.js';
import { Comparison } from './compare.js';
import { PORT_INK, STRAIT_INK, markerColor } from './overlay.js';
import { RIVER_INK } from './painter.js';
import { Stage } from './stage.js';

/** @typedef {import('./build.js').Build} Build */
/** @typedef {import('./build.js').Place} Place */

const SELECTED_INK = 0x1f4fd8;
const OTHER_SIDE_INK = 0xd6336c;
const CARD_WIDTH = 300;

// By level, how much of the screen a place takes after a flight to it.
const SCREEN_SHARES = [0.22, 0.35, 0.55, 0.8, 0.85, 0.85];

export class Viewer {
  /** @type {Place | undefined} In the build that is shown, unless only the other has it. */
  selected;
  /** Why the card does not show what was asked for. */
  remark = '';
  changeLevel = 0;
  hasLabels = true;
  hasLinks = false;
  /** @type {[meaning: string, color: number, shape?: string][]} */
  legend = [];
  /** @type {Map<string, import('./colors.js').Coloring & {fills: Int32Array}>} */
  #painted = new Map();
  #isDue = false;
  /** @type {Place[]} Those that are outlined beside the selected one. */
  marked = [];
  /** @type {Record<'load' | 'change' | 'rest', (() => void)[]>} */
  #listeners = { load: [], change: [], rest: [] };

  /** @param {HTMLCanvasElement} canvas @param {Build} after @param {Build | undefined} before */
  constructor(canvas, after, before) {
    this.after = after;
    this.build = after;
    this.comparison = before && new Comparison(before, after);
    this.colorings = coloringNames(after, this.comparison);
    const regions = after.places[3]?.filter((place) => place.isGround) ?? [];
    this.firstColoring = before ? 'change' : regions.length > 3 ? 'region' : 'area';
    this.coloring = this.firstColoring;
    this.stage = new Stage(canvas, after, () => this.#tell('rest'));
  }

  /**
   * @param {'load' | 'change' | 'rest'} event other builds, another choice, or a finished picture
   * @param {() => void} listener
   */
  on(event, listener) {
    this.#listeners[event].push(listener);
  }

  /** @param {'load' | 'change' | 'rest'} event */
  #tell(event) {
    for (const listener of this.#listeners[event]) listener();
  }

  /**
   * Shows other builds of the same map, and keeps what was chosen as far as they have it.
   * @param {Build} after @param {Build | undefined} before
   */
  load(after, before) {
    this.after = this.build = after;
    this.comparison = before && new Comparison(before, after);
    this.colorings = coloringNames(after, this.comparison);
    if (!this.colorings.includes(this.coloring)) this.coloring = this.colorings[0];
    /** @param {Place} place */
    const successor = (place) =>
      after.twinOf(place) ?? after.formers[place.level].get(place.key)?.heir;
    this.selected &&= successor(this.selected);
    this.marked = [...new Set(this.marked.flatMap((place) => successor(place) ?? []))];
    this.#painted.clear();
    this.#tell('load');
    this.#changed();
  }

  /** @param {Place[]} places */
  mark(places) {
    this.marked = places;
    this.#changed();
  }

  /** @param {string} name */
  colorBy(name) {
    if (this.colorings.includes(name)) this.coloring = name;
    this.#changed();
  }

  nextColoring() {
    this.colorBy(
      this.colorings[(this.colorings.indexOf(this.coloring) + 1) % this.colorings.length],
    );
  }

  /** @param {number} level */
  compareAt(level) {
    this.changeLevel = level;
    this.#changed();
  }

  toggleLabels() {
    this.hasLabels = !this.hasLabels;
    this.#changed();
  }

  toggleLinks() {
    this.hasLinks = !this.hasLinks;
    this.#changed();
  }

  flip() {
    const {
      comparison,
      build,
      stage: { camera },
    } = this;
    if (!comparison) return;
    this.build = comparison.otherThan(build);
    camera.raster = this.build.raster;
    if (!comparison.hasOutlines) {
      const { x, y, growth } = comparison.convert(
        { x: camera.nearest(camera.x, build.raster.width / 2), y: camera.y },
        build,
        this.build,
      );
      camera.jump({ x, y, zoom: camera.zoom / growth });
    }
    this.selected &&= this.build.twinOf(this.selected) ?? this.selected;
    this.#changed();
  }

  /** @param {Place | undefined} place */
  select(place, remark = '') {
    this.selected = place;
    this.remark = remark;
    this.#changed();
  }

  /** @param {{x: number, y: number}} at on the screen */
  pointedAt(at) {
    const { x, y } = this.stage.camera.toMap(at.x, at.y);
    return this.build.placeAt(x, y);
  }

  /** @param {{x: number, y: number}} at on the screen */
  pick(at) {
    this.select(this.pointedAt(at));
  }

  /**
   * Selects a place and flies there.
   * @param {Place} place
   * @param {boolean} keepsSide
   */
  visit(place, keepsSide = false) {
    const { camera } = this.stage;
    if (place.build !== this.build && !(keepsSide && this.comparison?.hasOutlines)) this.flip();
    this.select(place);
    const covered = camera.width > 2.2 * CARD_WIDTH ? CARD_WIDTH : 0;
    camera.fly(camera.framing(place.box, SCREEN_SHARES[place.level], covered));
  }

  /**
   * Visits a key in either build or, failing that, its heir.
   * @param {import('./search.js').Reference} reference
   */
  follow(reference, keepsSide = false) {
    const { level, key } = reference;
    const place =
      this.build.twinOf(reference) ?? this.comparison?.otherThan(this.build).twinOf(reference);
    const former = this.after.formers[level].get(key);
    if (place) {
      this.visit(place, keepsSide);
    } else if (former?.heir) {
      this.visit(former.heir);
      this.remark = `${key} is retired. This is its heir.`;
    } else if (former) {
      this.select(undefined, `The ${LEVELS[level]} ${key} is ${former.status}, and has no heir.`);
    } else {
      this.select(undefined, `No ${LEVELS[level]} has the key ${key}.`);
    }
  }

  // One action may change several things, and they are shown together.
  #changed() {
    if (this.#isDue) return;
    this.#isDue = true;
    queueMicrotask(() => {
      this.#isDue = false;
      this.#stageScene();
      this.#tell('change');
    });
  }

  #paint() {
    const { coloring: name, build, changeLevel } = this;
    const id = `${name} ${build === this.after} ${name === 'change' && changeLevel}`;
    let painted = this.#painted.get(id);
    if (!painted) {
      const coloring = makeColoring(name, build, this.comparison, changeLevel);
      painted = { ...coloring, fills: new Int32Array(build.locations.map(coloring.fill)) };
      this.#painted.set(id, painted);
    }
    return painted;
  }

  #stageScene() {
    const { build, comparison, selected, hasLabels, hasLinks } = this;
    const { fills, ...coloring } = this.#paint();
    const absent = build === this.after ? 'retired' : 'new';
    const elsewhen = build === this.after ? 'before' : 'after';
    this.legend = [...coloring.legend];
    if (coloring.rival) this.legend.push(['changed hands', PASSED_COLOR]);
    if (this.coloring === 'change') this.legend.push([absent, markerColor(absent), 'dot']);
    if (hasLinks && build.hasRivers) this.legend.push(['river crossing', RIVER_INK, 'line']);
    if (hasLinks) this.legend.push(['strait', STRAIT_INK, 'line'], ['port', PORT_INK, 'dot']);
    const outlines = [];
    const own = selected && build.twinOf(selected);
    const other =
      selected && comparison?.hasOutlines && comparison.otherThan(build).twinOf(selected);
    if (other && (!own || comparison.changeOf(other)?.type === 'reshaped')) {
      outlines.push({ place: other, color: OTHER_SIDE_INK, width: 2 });
      this.legend.push([`outline ${elsewhen}`, OTHER_SIDE_INK, 'line']);
    }
    for (const place of this.marked.flatMap((each) => build.twinOf(each) ?? [])) {
      outlines.push({ place, color: SELECTED_INK, width: 2.5 });
    }
    if (own) outlines.push({ place: own, color: SELECTED_INK, width: 2.5 });
    this.stage.show({
      look: { build, fills, coloring, outlines, hasLinks },
      markers: this.#markers(),
      hasLabels,
    });
  }

  #markers() {
    const { comparison, build, changeLevel } = this;
    if (!comparison || this.coloring !== 'change') return [];
    const changes = [
      ...comparison.list(changeLevel, 'new'),
      ...comparison.list(changeLevel, 'retired'),
    ];
    return changes.map(({ place, type }) => ({
      ...comparison.convert(place, place.build, build),
      span: place.build === build ? Math.sqrt(place.pixels) : 0,
      type,
    }));
  }
}
