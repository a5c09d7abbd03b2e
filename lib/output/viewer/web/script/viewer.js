// What the user has chosen to see, and every way to change it.
import { LEVELS } from './build.js';
import { PASSED_COLOR } from './colors.js';
import { Comparison } from './compare.js';
import { Listing } from './listing.js';
import { legendOfMarkers, makeMarkers } from './markers.js';
import { PORT_INK, STRAIT_INK, nearestMarker } from './overlay.js';
import { RIVER_INK } from './painter.js';
import { Palette, coloringNames } from './palette.js';
import { Review } from './review.js';
import { Stage } from './stage.js';

/** @typedef {import('./build.js').Build} Build */
/** @typedef {import('./build.js').Place} Place */
/** @typedef {import('./review.js').Finding} Finding */

const SELECTED_INK = 0x1f4fd8;
const OTHER_SIDE_INK = 0xd6336c;

// By level, how much of the screen a place takes after a flight to it.
const SCREEN_SHARES = [0.22, 0.35, 0.55, 0.8, 0.85, 0.85];
const LINK_SHARE = 0.4;

/** All are drawn alike. @param {Build} build */
const crossingsOf = ({ ways }) =>
  [
    'strait',
    ...['bridge', 'canal'].filter((type) => ways.all.some((way) => way.type === type)),
  ].join(', ');

export class Viewer {
  /** @type {Place | undefined} In the build that is shown, unless only the other has it. */
  selected;
  /** Why the card does not show what was asked for. */
  remark = '';
  hasLabels = true;
  hasLinks = false;
  /** @type {[meaning: string, color: number, shape?: string][]} */
  legend = [];
  palette = new Palette();
  #isDue = false;
  /** @type {import('./markers.js').Marker[]} */
  #markers = [];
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
    this.review = new Review(after, this.comparison);
    this.listing = new Listing(this.review, 0, {});
    const regions = after.byKey[3].places.filter((place) => place.isGround);
    this.firstColoring = before ? 'change' : regions.length > 3 ? 'region' : 'area';
    this.coloring = this.firstColoring;
    this.stage = new Stage(canvas, after, () => this.#tell('rest'));
  }

  /** The level whose changes are listed and colored. */
  get changeLevel() {
    return this.listing.level;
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
    this.coloring =
      [this.coloring, this.firstColoring].find((name) => this.colorings.includes(name)) ??
      this.colorings[0];
    this.review = new Review(after, this.comparison);
    this.listing = this.listing.renewed(this.review);
    /** @param {Place} place */
    const successor = (place) =>
      after.twinOf(place) ?? after.formers[place.level].get(place.key)?.heir;
    this.selected &&= successor(this.selected);
    this.marked = [...new Set(this.marked.flatMap((place) => successor(place) ?? []))];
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

  /** @param {Partial<import('./review.js').Filter>} filter @param {number} level */
  list(filter, level = this.changeLevel) {
    this.listing = new Listing(this.review, level, filter);
    this.#changed();
  }

  /**
   * Lists a level's changes: those like the selected place's, or else the first that there are.
   * @param {number} level @param {Partial<import('./review.js').Filter>} filter
   */
  compareAt(level, { within } = this.listing.filter) {
    const change = this.selected?.level === level && this.comparison?.changeOf(this.selected);
    this.list({ topic: change ? change.type : undefined, within }, level);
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
    this.listing.opened = undefined;
    this.#changed();
  }

  /** @param {{x: number, y: number}} at on the screen */
  markerAt(at) {
    return nearestMarker(this.stage.camera, this.#markers, at);
  }

  /**
   * The place that a click would select: that of a mark, or else the location.
   * @param {{x: number, y: number}} at on the screen
   */
  pointedAt(at) {
    const { x, y } = this.stage.camera.toMap(at.x, at.y);
    const place = this.markerAt(at)?.finding.place;
    return place ? (this.build.twinOf(place) ?? place) : this.build.placeAt(x, y);
  }

  /** Selects its place, and makes it the list's current row. @param {Finding} finding */
  selectFinding(finding) {
    this.select(this.build.twinOf(finding.place) ?? finding.place);
    if (!this.listing.rows.includes(finding)) {
      const { within } = this.listing.filter;
      const isWithin = this.review
        .findings(finding.topic, this.changeLevel, within)
        .includes(finding);
      this.list({ topic: finding.topic, within: isWithin ? within : undefined });
    }
    this.listing.keep(finding);
  }

  /** Also flies there, in a build that has it. @param {Finding} finding */
  open(finding) {
    const { camera } = this.stage;
    const ends = [finding.place, finding.other ?? []].flat();
    if (!ends.every((end) => this.build.twinOf(end))) this.flip();
    this.selectFinding(finding);
    if (finding.warning) {
      this.flyToWarning(finding.warning);
      return;
    }
    const [first, second] = ends.map((end) => (this.build.twinOf(end) ?? end).box);
    if (!second) {
      this.#flyTo(first, SCREEN_SHARES[finding.place.level]);
      return;
    }
    const shift = camera.nearest(second.x0, first.x0) - second.x0;
    const [x0, x1] = [Math.min(first.x0, second.x0 + shift), Math.max(first.x1, second.x1 + shift)];
    const [y0, y1] = [Math.min(first.y0, second.y0), Math.max(first.y1, second.y1)];
    this.#flyTo({ x0, y0, x1, y1 }, LINK_SHARE);
  }

  /** To its pixel, which may be far from the middle of its place. @param {import('./build.js').Warning} warning */
  flyToWarning({ place, at }) {
    const { x, y } = this.comparison?.convert(at, place.build, this.build) ?? at;
    const { box } = this.build.placeAt(x, y) ?? place;
    const [across, down] = [(box.x1 - box.x0) / 2, (box.y1 - box.y0) / 2];
    this.#flyTo({ x0: x - across, y0: y - down, x1: x + across, y1: y + down }, SCREEN_SHARES[0]);
  }

  /** @param {import('./raster.js').Box} box @param {number} share of the screen */
  #flyTo(box, share) {
    const { camera } = this.stage;
    camera.fly(camera.framing(box, share));
  }

  /**
   * Selects a place and flies there.
   * @param {Place} place
   * @param {boolean} keepsSide
   */
  visit(place, keepsSide = false) {
    if (place.build !== this.build && !(keepsSide && this.comparison?.hasOutlines)) this.flip();
    this.select(place);
    this.#flyTo(place.box, SCREEN_SHARES[place.level]);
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

  #stageScene() {
    const { build, comparison, selected, hasLabels, hasLinks } = this;
    const { fills, ...coloring } = this.palette.paint(this);
    this.#markers = makeMarkers(this);
    const elsewhen = build === this.after ? 'before' : 'after';
    this.legend = [...coloring.legend];
    if (coloring.rival) this.legend.push(['changed hands', PASSED_COLOR]);
    this.legend.push(...legendOfMarkers(this.#markers));
    if (hasLinks && build.hasRivers) this.legend.push(['river crossing', RIVER_INK, 'line']);
    if (hasLinks)
      this.legend.push([crossingsOf(build), STRAIT_INK, 'line'], ['port', PORT_INK, 'dot']);
    const outlines = [];
    const own = selected && build.twinOf(selected);
    const other =
      selected && comparison?.hasOutlines && comparison.otherThan(build).twinOf(selected);
    const change = other ? comparison.changeOf(other) : undefined;
    if (other && (!own || change?.gained || change?.lost)) {
      outlines.push({ place: other, color: OTHER_SIDE_INK, width: 2 });
      this.legend.push([`outline ${elsewhen}`, OTHER_SIDE_INK, 'line']);
    }
    for (const place of this.marked.flatMap((each) => build.twinOf(each) ?? [])) {
      outlines.push({ place, color: SELECTED_INK, width: 2.5 });
    }
    const farEnd = this.listing.opened?.other && build.twinOf(this.listing.opened.other);
    if (farEnd) outlines.push({ place: farEnd, color: SELECTED_INK, width: 1.2 });
    if (own) outlines.push({ place: own, color: SELECTED_INK, width: 2.5 });
    this.stage.show({
      look: { build, fills, coloring, outlines, hasLinks },
      markers: this.#markers,
      hasLabels,
    });
  }
}
