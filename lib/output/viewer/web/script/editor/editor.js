// What the tools work with, and the one that is on: its form, which takes the card's place, and the
// sending of its line.
import { byId, make, setText } from '../dom.js';
import { Index } from '../search.js';
import { announce } from '../toast.js';
import { makeCross, withId } from './controls.js';
import { MapInput } from './map_input.js';
import { makeRefusal } from './problems.js';
import { Selector } from './selector.js';
import { drawFlag, drawSketch } from './sketch.js';

/** @typedef {import('./verbs.js').Verb} Verb */

/**
 * @typedef {object} Description
 * @property {string} title
 * @property {string} hint
 * @property {string} [action] on the button that submits, if there is to be one
 * @property {boolean} [isReady] false while that cannot be pressed
 * @property {import('./sketch.js').Flag[]} [flags]
 * @property {import('./sketch.js').Sketch} [sketch]
 */

/**
 * @typedef {object} Tool
 * @property {HTMLElement[]} fields are made once, so that what is typed in them lasts
 * @property {HTMLElement[]} [buttons] beside the one that submits
 * @property {HTMLElement} [focus] else the map has it
 * @property {() => Description} describe is asked after every change
 * @property {() => unknown} [submit]
 * @property {boolean} [followsSelection] else it closes when other places are selected
 * @property {(point: import('../gestures.js').Point) => void} [pick] takes the clicks on the map
 * @property {() => number} [level] of the places that it picks
 * @property {import('./map_input.js').Pen} [pen] takes the drags
 * @property {(step: number) => void} [resize]
 */

// A refusal that the next brush stroke replaces sooner than this has not been read.
const READING_MS = 1500;

export class Editor {
  /** @type {Verb | undefined} */
  verb;
  /** @type {Tool | undefined} */
  tool;
  hasLasso = false;
  /** What the tools keep from one use to the next. */
  settings = { width: 0, column: '' };
  /** @type {Description | undefined} */
  #description;
  /** The keys that the tool was opened for. */
  #subject = '';
  /** @type {Tool | undefined} The one that waits for an answer. */
  #sender;
  /** @type {{answer: import('./connection.js').Answer, time: number} | undefined} In the form. */
  #refused;
  /** @type {(() => void)[]} */
  #listeners = [];
  #title = withId('tool-title', make('h2', ''));
  #hint = Object.assign(withId('tool-hint', make('p', 'faint')), { role: 'status' });
  #refusal = Object.assign(withId('tool-refusal', make('div', '')), { role: 'alert' });
  #submit = withId('tool-submit', make('button', 'primary'));
  #cross = makeCross('tool-close', 'Put the tool away (Esc)', () => this.close());
  #form = Object.assign(withId('tool', make('form', 'plate card')), { hidden: true });

  /** @param {import('../page.js').Page} page @param {import('./draft.js').Draft} draft */
  constructor(page, draft) {
    this.viewer = page.viewer;
    this.draft = draft;
    this.index = new Index(this.viewer);
    this.selector = new Selector(this.viewer);
    this.input = new MapInput(this, page);
    this.viewer.on('load', () => this.#followDraft());
    this.viewer.on('change', () => this.refresh());
    this.#cross.tabIndex = -1; // or Tab would stop there before the first field
    this.#form.setAttribute('aria-labelledby', this.#title.id);
    this.#form.addEventListener('change', () => this.refresh());
    this.#form.addEventListener('submit', (event) => {
      event.preventDefault();
      this.#run();
    });
    this.#form.addEventListener('keydown', (event) => {
      if (event.key !== 'Escape' || event.isComposing) return;
      event.preventDefault();
      this.close();
    });
    byId('crosshair').after(this.#form); // so that Tab leads here from the map
  }

  get places() {
    return this.selector.places;
  }

  /** Whether the map that is shown is the one that strokes act on. */
  get isEditable() {
    return this.viewer.build === this.viewer.after;
  }

  get #keys() {
    return this.places.map(({ level, key }) => `${level}/${key}`).join();
  }

  /** @param {() => void} listener */
  onRefresh(listener) {
    this.#listeners.push(listener);
  }

  /** @param {Verb} verb */
  open(verb) {
    const lack = this.isEditable
      ? verb.lack(this.places)
      : 'Before cannot be edited. Flip to After first.';
    if (lack) {
      announce(lack);
      return;
    }
    this.close();
    const tool = verb.open(this);
    [this.verb, this.tool, this.#subject] = [verb, tool, this.#keys];
    this.dropRefusal();
    this.#form.replaceChildren(
      make('div', 'card-head', this.#title, this.#cross),
      this.#hint,
      ...tool.fields,
      this.#refusal,
      make('div', 'buttons', this.#submit, ...(tool.buttons ?? [])),
    );
    this.refresh();
    (tool.focus ?? this.viewer.stage.canvas).focus();
    if (tool.focus instanceof HTMLInputElement) tool.focus.select();
  }

  /** @returns {boolean} whether a tool was on */
  close() {
    const wasOn = Boolean(this.tool);
    const hadFocus = wasOn && document.activeElement?.matches('body, #tool *');
    this.verb = this.tool = this.input.sketch = undefined;
    this.refresh();
    if (hadFocus) this.viewer.stage.canvas.focus(); // last, since it lays the page out
    return wasOn;
  }

  /** @param {boolean} hasLasso */
  select(hasLasso) {
    this.hasLasso = hasLasso;
    this.close();
  }

  /** As its button does. @returns {boolean} whether it has one to press */
  submit() {
    if (!this.tool || this.#submit.hidden || this.#submit.disabled) return false;
    this.#form.requestSubmit();
    return true;
  }

  #run() {
    // A second Enter must not send the line twice.
    if (!this.#submit.hidden && this.#sender !== this.tool) this.tool?.submit?.();
  }

  /**
   * @param {import('./words.js').Word[]} words
   * @returns {Promise<boolean>} whether the draft has the line now
   */
  async send(words) {
    const { tool } = this;
    if (!this.isEditable || (this.#sender === tool && !tool?.pen)) return false;
    if (tool?.pen?.shape === 'brush') this.#keepUnreadRefusal();
    this.#sender = tool;
    const answer = await this.draft.edit(words);
    const isDone = answer.outcome === 'done';
    if (this.#sender === tool) this.#sender = undefined;
    if (!isDone && this.hasGoneOn(tool)) {
      this.draft.missed.add(answer);
    } else if (tool === this.tool && isDone && !tool?.pen) {
      this.close();
    } else if (tool === this.tool) {
      this.#refusal.replaceChildren(...makeRefusal(answer));
      if (this.#refusal.hasChildNodes()) this.#refusal.scrollIntoView({ block: 'nearest' });
      this.#refused = isDone ? undefined : { answer, time: performance.now() };
    }
    return isDone;
  }

  /**
   * Whether the answer to a tool's stroke comes too late for its form.
   * @param {Tool | undefined} tool
   */
  hasGoneOn(tool) {
    return tool !== this.tool || this.draft.connection.isBusy || this.input.isDrawing;
  }

  #keepUnreadRefusal() {
    if (this.#refused && performance.now() - this.#refused.time < READING_MS)
      this.draft.missed.add(this.#refused.answer);
    this.dropRefusal();
  }

  dropRefusal() {
    this.#refused = undefined;
    this.#refusal.replaceChildren();
  }

  // A change from elsewhere makes a refusal stale, and can retire what the tool was opened for.
  #followDraft() {
    if (!this.#sender && !this.input.sketch) this.dropRefusal();
    if (!this.tool || this.tool.followsSelection || this.#subject === this.#keys) return;
    this.#subject = this.#keys;
    if (this.#sender) return;
    const news = 'What you selected has changed meanwhile. See the title before you go on.';
    this.#refusal.replaceChildren(make('p', 'problem gate', news));
  }

  refresh() {
    const { tool, verb, selector } = this;
    const { stage } = this.viewer;
    const hasMovedOn = tool && !tool.followsSelection && this.#subject !== this.#keys;
    if (hasMovedOn || verb?.lack(this.places)) {
      this.close();
      return;
    }
    this.#description = tool?.describe();
    this.#form.hidden = !tool || !this.isEditable;
    if (this.#description) {
      const { title, hint, action = '', isReady = true } = this.#description;
      setText(this.#title, title);
      setText(this.#hint, hint);
      setText(this.#submit, action);
      Object.assign(this.#submit, { hidden: !action, disabled: !isReady });
    }
    const isDrawing = this.isEditable && Boolean(tool?.pen ?? this.input.sketch);
    stage.hoverLevel = isDrawing ? -1 : (tool?.level?.() ?? selector.levelFor(selector.blend));
    stage.redraw();
    for (const listener of this.#listeners) listener();
  }

  /** @param {CanvasRenderingContext2D} context */
  draw(context) {
    const { camera } = this.viewer.stage;
    const { sketch, flags = [] } = this.#description ?? {};
    if (!this.isEditable) return;
    if (sketch) drawSketch(context, camera, sketch);
    this.input.draw(context);
    for (const flag of flags) drawFlag(context, camera, flag);
  }
}
