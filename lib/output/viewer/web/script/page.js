// The parts of the page that the review and the editor add to.
import { Card } from './card.js';
import { addCopyKeys } from './copy.js';
import { byId, setText } from './dom.js';
import { listenToGestures } from './gestures.js';
import { Keys, addViewerKeys } from './keyboard.js';
import { modulo } from './raster.js';
import { fitSmallScreens } from './small_screen.js';
import { showTip } from './tip.js';

/** @typedef {import('./gestures.js').Point} Point */

export class Page {
  keys = new Keys();
  /**
   * Is offered what is chosen in the search, and tells whether it took that.
   * @type {((found: import('./search.js').Reference, event: MouseEvent | KeyboardEvent) => boolean) | undefined}
   */
  takeFound;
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
    this.keys.add('Places', 'Go into the card, where arrows walk the links, or back to the map', {
      A: () => this.card.toggleFocus(),
    });
    addCopyKeys(this.keys, viewer);
    fitSmallScreens(viewer);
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
    if (!this.#pickers.some((picker) => picker(at))) this.viewer.select(this.viewer.pointedAt(at));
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
    setText(byId('position'), `${pixel}${Math.round(camera.zoom * 100)}%`);
    viewer.stage.hover(pointer && location);
    showTip(viewer, pointer && viewer.pointedAt(pointer), pointer);
  }
}
