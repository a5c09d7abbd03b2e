// The parts of the page that the review and the editor add to.
import { Card, showTip } from './card.js';
import { byId } from './dom.js';
import { listenToGestures } from './gestures.js';
import { Keys, addViewerKeys } from './keyboard.js';
import { modulo } from './raster.js';

/** @typedef {import('./gestures.js').Point} Point */

export class Page {
  keys = new Keys();
  /** @type {((at: Point) => boolean)[]} */
  #pickers = [];
  /** @type {Point | undefined} */
  #pointer;

  /** @param {import('./viewer.js').Viewer} viewer */
  constructor(viewer) {
    const { canvas, camera } = viewer.stage;
    this.viewer = viewer;
    this.card = new Card(viewer);
    addViewerKeys(this.keys, viewer);
    this.gestures = listenToGestures(canvas, camera, {
      point: (at) => this.#point(at),
      pick: (at) => this.#pick(at),
    });
    viewer.on('rest', () => this.#point(this.#pointer));
  }

  /**
   * Offers each click on the map to `picker`, before those that were added earlier.
   * @param {(at: Point) => boolean} picker tells whether it took the click
   */
  onPick(picker) {
    this.#pickers.unshift(picker);
  }

  /** @param {Point} at */
  #pick(at) {
    if (this.#pickers.some((picker) => picker(at))) return;
    const { viewer } = this;
    const { x, y } = viewer.stage.camera.toMap(at.x, at.y);
    viewer.select(viewer.build.placeAt(x, y));
  }

  /** @param {Point | undefined} pointer */
  #point(pointer) {
    const { viewer } = this;
    const { camera } = viewer.stage;
    const { x, y } = pointer ? camera.toMap(pointer.x, pointer.y) : camera;
    const location = viewer.build.placeAt(x, y);
    const pixel = location
      ? `${modulo(Math.floor(x), camera.raster.width)}, ${Math.floor(y)} · `
      : '';
    this.#pointer = pointer;
    byId('position').textContent = `${pixel}${Math.round(camera.zoom * 100)}%`;
    viewer.stage.hover(pointer && location);
    showTip(viewer, location, pointer);
  }
}
