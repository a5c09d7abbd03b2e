// Keeps the address bar in step with the view. Each place that is selected is a step for Back.
import { addressOf, goToAddress, pathOf } from './address.js';

const REST_MS = 300;

// Safari allows 100 changes of the address in ten seconds, and a key that is held makes 300.
const WRITES_AT_ONCE = 60;
const MS_PER_WRITE = 300;

// The state of a step that only closed the card. The next place takes its position.
const BETWEEN_PLACES = 'between places';

export class AddressHistory {
  #viewer;
  /** The selected place, as last seen. */
  #path = '';
  /** The view that the camera last rested on, which may not have been written yet. */
  #rested = '';
  #isNewStep = false;
  #timer = 0;
  /** When the writes so far no longer count against the limit. */
  #limitedUntil = 0;

  /** @param {import('./viewer.js').Viewer} viewer goes to the page's first address */
  constructor(viewer) {
    const { camera } = viewer.stage;
    this.#viewer = viewer;
    // A key that a draft has replaced by its heir is still the same step.
    viewer.on('load', () => (this.#path = pathOf(viewer.selected)));
    viewer.on('change', () => this.#follow());
    viewer.on('rest', () => {
      this.#rested = addressOf(viewer);
      this.#writeIn(REST_MS);
    });
    addEventListener('popstate', () => this.#arrive());
    camera.jump(camera.overview);
    this.#arrive();
    camera.jump(camera.goal);
  }

  #arrive() {
    goToAddress(this.#viewer, location.hash);
    this.#path = pathOf(this.#viewer.selected);
    this.#rested = '';
    this.#isNewStep = false;
  }

  #follow() {
    const path = pathOf(this.#viewer.selected);
    if (path !== this.#path && !this.#isNewStep) {
      if (this.#rested) this.#write(this.#rested);
      this.#isNewStep = true;
    }
    this.#path = path;
    this.#rested = '';
    this.#writeIn(0);
  }

  /** @param {number} delay */
  #writeIn(delay) {
    clearTimeout(this.#timer);
    if (delay || !this.#write(addressOf(this.#viewer)))
      this.#timer = setTimeout(() => this.#writeIn(0), delay || MS_PER_WRITE);
  }

  /** @param {string} address @returns {boolean} false if it is too soon */
  #write(address) {
    const now = performance.now();
    if (this.#limitedUntil > now + WRITES_AT_ONCE * MS_PER_WRITE) return false;
    const isNewStep = this.#isNewStep;
    this.#isNewStep = false;
    if (address === location.hash) return true;
    this.#limitedUntil = Math.max(this.#limitedUntil, now) + MS_PER_WRITE;
    const state = isNewStep ? !this.#path && BETWEEN_PLACES : history.state;
    try {
      if (isNewStep && history.state !== BETWEEN_PLACES) history.pushState(state, '', address);
      else history.replaceState(state, '', address);
    } catch (error) {
      // A preview in a sandboxed frame has no address of its own to change.
      if (!(error instanceof DOMException)) throw error;
    }
    return true;
  }
}
