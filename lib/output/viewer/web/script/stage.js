// The canvas: draws a frame whenever something has changed, and none otherwise.
import { Camera } from './camera.js';
import { contextOf } from './dom.js';
import { Labels } from './labels.js';
import { drawHover, drawLinks, drawMarkers } from './overlay.js';
import { shapesOf, tinted } from './shapes.js';
import { Tiles } from './tiles.js';

/** @typedef {import('./build.js').Build} Build */
/** @typedef {import('./painter.js').Look} Look */

/**
 * @typedef {object} Scene
 * @property {Omit<Look, 'density' | 'shapes'> & {outlines: import('./shapes.js').Outline[]}} look
 * @property {import('./overlay.js').Marker[]} markers
 * @property {boolean} hasLabels
 */

export class Stage {
  #tiles = new Tiles();
  #labels = new Labels();
  /** The level of the place that lights up under the pointer, or -1 for none. */
  hoverLevel = 0;
  /** @type {((context: CanvasRenderingContext2D) => void) | undefined} Draws last, in CSS pixels. */
  onDraw;
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Look | undefined} */
  #look;
  /** @type {import('./build.js').Place | undefined} */
  #hovered;
  #isDue = false;
  #lastZoom = 0;
  #context;

  /** @param {HTMLCanvasElement} canvas @param {Build} build @param {() => void} onRest */
  constructor(canvas, build, onRest) {
    this.canvas = canvas;
    this.onRest = onRest;
    this.#context = contextOf(canvas, { alpha: false });
    this.camera = new Camera(build.raster, () => this.redraw());
    this.#measure();
    new ResizeObserver(() => this.redraw()).observe(canvas);
    addEventListener('resize', () => this.redraw());
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    this.#look = undefined;
    this.camera.raster = scene.look.build.raster;
    this.redraw();
  }

  /** @param {import('./build.js').Place | undefined} location */
  hover(location) {
    if (location === this.#hovered) return;
    this.#hovered = location;
    this.redraw();
  }

  redraw() {
    if (this.#isDue) return;
    this.#isDue = true;
    this.canvas.setAttribute('aria-busy', 'true');
    requestAnimationFrame(() => {
      this.#isDue = false;
      if (this.#scene && !this.#draw(this.#scene)) {
        this.redraw();
        return;
      }
      this.canvas.setAttribute('aria-busy', 'false');
      this.onRest();
    });
  }

  #measure() {
    const { canvas, camera } = this;
    const box = canvas.getBoundingClientRect();
    camera.width = Math.max(box.width, 1);
    camera.height = Math.max(box.height, 1);
    const [width, height] = [camera.width, camera.height].map((side) =>
      Math.ceil(side * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
  }

  /** @param {Scene} scene @returns {boolean} whether the picture is final */
  #draw({ look, markers, hasLabels }) {
    const { camera } = this;
    const context = this.#context;
    const density = devicePixelRatio;
    this.#measure();
    camera.advance();
    if (this.#look?.density !== density) {
      const shapes = shapesOf(look.outlines);
      // Colors that a legend explains must stay true.
      const fills = look.coloring.legend.length
        ? look.fills
        : tinted(look.fills, look.build, shapes);
      this.#look = { ...look, fills, shapes, density };
    }
    const isZooming =
      camera.zoom !== (this.#lastZoom || camera.zoom) || camera.zoom !== camera.goal.zoom;
    this.#lastZoom = camera.zoom;
    const scale = camera.zoom * density;
    const { x0, y0 } = camera.seen;
    const frame = { scale, left: Math.round(x0 * scale), top: Math.round(y0 * scale) };
    const isWhole = this.#tiles.draw(context, this.#look, frame, isZooming);
    if (hasLabels) this.#labels.draw(context, camera, look.build, density);
    context.scale(density, density);
    const lit = this.#hovered && [this.#hovered, ...this.#hovered.ancestors][this.hoverLevel];
    if (lit?.build === look.build) drawHover(context, camera, lit);
    if (look.hasLinks) drawLinks(context, camera, look.build);
    drawMarkers(context, camera, markers);
    this.onDraw?.(context);
    context.resetTransform();
    return isWhole && !isZooming && !camera.isMoving;
  }
}
