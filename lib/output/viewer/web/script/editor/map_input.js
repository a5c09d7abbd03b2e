// Turns the mouse, a finger or the crosshair into picks and lines, for a tool or for the selection.
import { byId, setText } from '../dom.js';
import { drawHover } from '../overlay.js';
import {} from './controls.js';
import { blendHeld } from './selector.js';
import { drawBrushTip, drawSketch } from './sketch.js';
import { distanceBetween } from './words.js';

/** @typedef {import('../gestures.js').Point} Point */
/** @typedef {import('./selector.js').Blend} Blend */
/** @typedef {import('./sketch.js').Sketch} Sketch */

/**
 * @typedef {object} Pen
 * @property {Sketch['shape']} shape
 * @property {number} width
 * @property {(points: Point[]) => Promise<boolean> | boolean} finish tells whether it was taken
 */

// A point this near to the last one, on the screen, ends the line.
const SAME_SPOT = 5;

export class MapInput {
  /** @type {Sketch | undefined} The line that is being drawn, or that was refused. */
  sketch;
  /** Whether a drag moves the map, whatever the tool. */
  isPanning = false;
  /** @type {Set<Sketch>} Those whose drafts do not show yet. */
  #sent = new Set();
  /** @type {Point | undefined} */
  #pointer;
  /** Where the camera last came to rest. */
  #restedAt = '';

  /** @param {import('./editor.js').Editor} editor @param {import('../page.js').Page} page */
  constructor(editor, page) {
    this.editor = editor;
    this.stage = page.viewer.stage;
    const { canvas } = this.stage;
    page.gestures.grab = (at, event) => this.#grab(at, event);
    page.onPick((at) => this.#pick(at, editor.selector.blend));
    canvas.addEventListener('pointermove', ({ offsetX: x, offsetY: y }) => this.#point({ x, y }));
    canvas.addEventListener('pointerleave', () => this.#point(undefined));
    page.viewer.on('rest', () => this.#speak());
  }

  get isSteered() {
    return this.stage.canvas.classList.contains('steered');
  }

  get isDrawing() {
    return Boolean(this.sketch && !this.sketch.isRefused);
  }

  /** @returns {Point} */
  get #crosshair() {
    return { x: this.stage.camera.width / 2, y: this.stage.camera.height / 2 };
  }

  /** The place at the crosshair, while that shows. */
  get #aim() {
    const { camera, hoverLevel } = this.stage;
    return this.isSteered
      ? this.editor.viewer.build.placeAt(camera.x, camera.y, Math.max(hoverLevel, 0))
      : undefined;
  }

  #speak() {
    const { x, y } = this.stage.camera;
    const aim = this.#restedAt !== `${x},${y}` && this.#aim;
    this.#restedAt = `${x},${y}`;
    if (aim) setText(byId('spoken'), `At ${aim.title}`);
  }

  /** @param {Point} at */
  #onMap({ x, y }) {
    return this.stage.camera.toMap(x, y);
  }

  /** @param {Point | undefined} at */
  #point(at) {
    this.#pointer = at;
    if (this.editor.tool?.pen) this.stage.redraw();
  }

  /** @param {Sketch | undefined} sketch */
  #show(sketch) {
    this.sketch = sketch;
    this.editor.refresh();
  }

  /** @param {Blend} blend @returns {Pen} */
  #lasso(blend) {
    /** @param {Point[]} points */
    const finish = (points) => {
      this.editor.selector.lasso(points, blend);
      return true;
    };
    return { shape: 'loop', width: 0, finish };
  }

  /** @returns {Pen | undefined} */
  get #pen() {
    const { tool, hasLasso, selector, isEditable } = this.editor;
    if (!isEditable) return undefined;
    return tool ? tool.pen : hasLasso ? this.#lasso(selector.blend) : undefined;
  }

  /** @param {Point} at @param {Blend} blend @returns {boolean} whether it was taken */
  #pick(at, blend) {
    const { tool, selector, isEditable } = this.editor;
    if (!isEditable) return false;
    // A mark is the review's to open, where a click would select a location anyway.
    const isPlain = blend === 'replace' && selector.level === 0;
    if (tool?.pick) tool.pick(this.#onMap(at));
    else if (isPlain && this.editor.viewer.markerAt(at)) return false;
    else selector.pick(this.#onMap(at), blend);
    return true;
  }

  /**
   * @param {Point} at @param {PointerEvent} event
   * @returns {import('../gestures.js').Drag | undefined}
   */
  #grab(at, event) {
    if (this.isPanning || !this.editor.isEditable) return undefined;
    const held = blendHeld(event);
    const pen = held ? this.#lasso(held) : this.#pen;
    if (!pen) return undefined;
    const earlier = this.sketch;
    // A mouse that slips between two clicks must not lose the line.
    const goesOn = earlier?.shape === 'cut' && pen.shape === 'cut' && !earlier.isRefused;
    const points = [...(goesOn ? earlier.points : []), this.#onMap(at)];
    this.#show({ shape: pen.shape, width: pen.width, points });
    return {
      move: (to) => {
        points.push(this.#onMap(to));
        this.stage.redraw();
      },
      cancel: () => this.#show(earlier),
      drop: (isClick) => {
        if (!isClick || pen.shape === 'brush') {
          if (!goesOn) this.finish(pen);
          return;
        }
        this.#show(earlier);
        if (pen.shape === 'cut') this.#addPoint(at, pen);
        else this.#pick(at, held ?? this.editor.selector.blend);
      },
    };
  }

  /**
   * The line that a point adds to. A cut that was refused can grow at either end.
   * @param {Point} point
   */
  #lineToward(point) {
    const { shape, points = [], isRefused } = this.sketch ?? {};
    if (!isRefused) return points;
    if (shape !== 'cut') return [];
    const [toFirst, toLast] = [points[0], points[points.length - 1]].map((end) =>
      distanceBetween(end, point),
    );
    return toFirst < toLast ? [...points].reverse() : points;
  }

  /** @param {Point} at @param {Pen} pen */
  #addPoint(at, pen) {
    const { shape, width } = pen;
    const point = this.#onMap(at);
    const points = this.#lineToward(point);
    const isRefused = points.length > 0 && this.sketch?.isRefused;
    const last = points.at(-1);
    if (last) point.x = this.stage.camera.nearest(point.x, last.x);
    const reach = SAME_SPOT / this.stage.camera.zoom;
    if (!last || distanceBetween(point, last) > reach)
      this.#show({ shape, width, points: [...points, point], isRefused });
    else if (points.length > 1 || shape === 'brush') this.finish(pen);
  }

  /**
   * As a click at the crosshair, where that is going to rest.
   * @param {Blend} blend @returns {boolean} whether it was taken
   */
  press(blend) {
    const pen = this.#pen;
    this.stage.camera.jump(this.stage.camera.goal);
    if (!pen) return this.#pick(this.#crosshair, blend);
    this.#addPoint(this.#crosshair, pen);
    return true;
  }

  /** Hands the line to its tool. It stays on the screen until that is done with it. */
  async finish(pen = this.#pen) {
    if (!pen || !this.sketch) return;
    const { tool } = this.editor;
    const sketch = { ...this.sketch, width: pen.width, isRefused: false };
    this.#sent.add(sketch);
    this.sketch = undefined;
    const isTaken = await pen.finish(sketch.points);
    this.#sent.delete(sketch);
    const isKept = !isTaken && !this.editor.hasGoneOn(tool);
    this.#show(this.sketch ?? (isKept ? { ...sketch, isRefused: true } : undefined));
  }

  /** @param {number} count of points @returns {boolean} whether there were any */
  erase(count = Infinity) {
    if (!this.sketch) return false;
    const points = this.sketch.points.slice(0, -count);
    this.editor.dropRefusal();
    this.#show(points.length ? { ...this.sketch, points, isRefused: false } : undefined);
    return true;
  }

  /** @param {CanvasRenderingContext2D} context */
  draw(context) {
    const { camera } = this.stage;
    const { sketch } = this;
    const pen = this.#pen;
    const tip = this.isSteered ? this.#crosshair : this.#pointer;
    const aim = !pen && this.#aim;
    if (aim) drawHover(context, camera, aim);
    for (const sent of this.#sent) drawSketch(context, camera, sent);
    if (sketch) {
      const next = tip && pen && !sketch.isRefused ? [this.#onMap(tip)] : [];
      const width = pen?.width ?? sketch.width;
      drawSketch(context, camera, { ...sketch, width, points: [...sketch.points, ...next] });
    }
    if (tip && pen?.shape === 'brush') drawBrushTip(context, tip, pen.width * camera.zoom);
  }
}
