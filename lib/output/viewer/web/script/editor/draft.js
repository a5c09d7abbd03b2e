// The draft in the sidebar: its errors, its strokes and their cost, and what can be done with it.
import { byId, make, setChildren, setText } from '../dom.js';
import { announce } from '../toast.js';
import { makeControl, withId, withShortcut } from './controls.js';
import { MissedStrokes } from './missed_strokes.js';
import { Problems, makeRefusal } from './problems.js';
import { costLines, countStrokes, showStrokes } from './strokes.js';
import { placeOfLine } from './words.js';

/** @typedef {import('./connection.js').Connection} Connection */
/** @typedef {import('../viewer.js').Viewer} Viewer */

const LONGEST_QUOTE = 80;

/** @param {string} words */
const shortened = (words) =>
  words.length > LONGEST_QUOTE ? `${words.slice(0, LONGEST_QUOTE)}…` : words;

/**
 * Quick presses of Undo or Redo are sent before it is known that the list has run out.
 * @param {import('./connection.js').Answer} answer
 */
const wasOneTooMany = ({ diagnostics }) =>
  diagnostics.some(({ name }) => name === 'nothing-to-undo');

/** Why the map is not to be trusted, if so. @param {Connection} connection @param {Viewer} [viewer] */
function caveatOf({ state, failure }, viewer) {
  if (failure)
    return `${failure} Your strokes are safe in the edits file: start it again, and open the address that it prints.`;
  if (!viewer) return '';
  if (viewer.build !== viewer.after)
    return 'This is the map before the draft, and cannot be edited. B flips back.';
  return state.isDrafted
    ? ''
    : 'This map is old: the project has an error, which the sidebar shows.';
}

export class Draft {
  /** @type {Viewer | undefined} None until there is a map. */
  #viewer;
  /** @type {import('./connection.js').ProjectState | undefined} */
  #shown;
  #isApplying = false;
  problems = new Problems();
  missed = new MissedStrokes();
  #question = make('span', '', 'Apply cannot be undone. Press Ctrl+Enter again to go on.');
  #count = make('span', 'faint');
  #strokes = Object.assign(withId('strokes', make('ol', '')), { ariaLabel: 'Pending strokes' });
  #cost = withId('cost', make('div', ''));
  #refusal = Object.assign(withId('draft-refusal', make('div', '')), { role: 'alert' });
  #undo = makeControl('undo', 'plain', () => this.undo(), 'Undo');
  #redo = makeControl('redo', 'plain', () => this.redo(), 'Redo');
  #apply = makeControl('apply', 'primary', () => this.apply(), 'Apply');
  #banner = Object.assign(withId('banner', make('p', 'plate')), { role: 'status' });

  #section = make(
    'section',
    '',
    make('div', 'heading', make('h3', '', 'Draft'), this.#count),
    make('div', 'body', this.problems.warnings, this.#strokes),
    this.#cost,
    this.missed.element,
    this.#refusal,
    make('div', 'buttons', this.#undo, this.#redo, this.#apply),
  );

  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection;
    Object.assign(this.#section, { id: 'draft', ariaLabel: 'The draft' });
    withShortcut(this.#undo, 'Take back the last stroke', 'Ctrl+Z');
    withShortcut(this.#apply, 'Build, and record the draft in the ledger', 'Ctrl+Enter');
    byId('sidebar').append(this.#section);
    byId('status').after(this.#banner);
    byId('status').append(this.problems.faults); // until a map takes their place
    connection.on('state', () => this.#show());
    this.#show();
  }

  /** @param {Viewer} viewer */
  attach(viewer) {
    this.#viewer = viewer;
    this.problems.attach(viewer);
    viewer.on('change', () => this.#showBanner());
    this.#showBanner();
  }

  /** @param {Parameters<import('./connection.js').Connection['act']>} request */
  #act(...request) {
    this.#dropRefusal();
    return this.connection.act(...request);
  }

  #dropRefusal() {
    if (this.#refusal.contains(document.activeElement)) this.#apply.focus();
    this.#refusal.replaceChildren();
  }

  /** @param {import('./connection.js').Answer} answer */
  #refuse(answer) {
    if (this.problems.areRepeatedBy(answer.diagnostics)) {
      announce('Correct the error first.');
      return;
    }
    this.#refusal.replaceChildren(...makeRefusal(answer));
    announce('That was not done. The sidebar says why.');
  }

  /**
   * Nothing covers the map for news that the list shows anyway.
   * @param {string} news
   */
  #tell(news) {
    // In the frame, since asking lays the page out.
    requestAnimationFrame(() => {
      if (getComputedStyle(this.#section).visibility === 'visible')
        byId('spoken').textContent = news;
      else announce(news);
    });
  }

  #sayLastLine() {
    const line = this.connection.state.lines.at(-1);
    if (line) this.#tell(line.did[0] ?? line.words);
  }

  /** @param {import('./words.js').Word[]} words */
  async edit(words) {
    // It tells of an earlier stroke.
    if (this.missed.element.hidden) byId('toast').replaceChildren();
    const answer = await this.#act('edit', { words });
    if (answer.outcome === 'done') this.#sayLastLine();
    return answer;
  }

  /** @param {number} [line] its number in the edits file, else the last */
  async undo(line) {
    const { connection } = this;
    const hasAny = connection.state.lines.length || connection.isBusy;
    const answer = hasAny && (await this.#act('undo', line ? { line } : {}));
    if (!answer || wasOneTooMany(answer)) announce('There is no stroke to undo.');
    else if (answer.outcome !== 'done') this.#refuse(answer);
    else announce(`Took back: ${shortened(connection.state.redo ?? 'one stroke')}`);
  }

  async redo() {
    const { state, isBusy } = this.connection;
    const answer = (state.redo ?? isBusy) && (await this.#act('redo', {}));
    if (!answer || wasOneTooMany(answer)) announce('There is no stroke to redo.');
    else if (answer.outcome !== 'done') this.#refuse(answer);
    else this.#sayLastLine();
  }

  /** A slip of one finger must not issue keys, so the shortcut asks first. */
  applyIfAskedTwice() {
    if (this.#question.isConnected || this.#apply.ariaDisabled === 'true') this.apply();
    else announce(this.#question);
  }

  async apply(retireNames = false) {
    if (this.#apply.ariaDisabled === 'true') {
      const { isDrafted, canApply } = this.connection.state;
      if (!isDrafted || !canApply)
        announce(isDrafted ? 'There is nothing to apply.' : 'Correct the error first.');
      return;
    }
    this.#isApplying = true;
    byId('toast').replaceChildren();
    const answer = await this.#act('apply', retireNames ? { retireNames } : {});
    this.#isApplying = false;
    this.#showButtons();
    if (answer.outcome === 'done') {
      this.missed.clear();
      announce(`Applied. The ledger is at revision ${this.connection.state.revision}.`);
      return;
    }
    this.#refuse(answer);
    if (answer.diagnostics.some(({ name }) => name === 'name-retires')) {
      const label = 'Retire the names, and apply';
      this.#refusal.append(makeControl('retire-names', 'plain', () => this.apply(true), label));
    }
  }

  #show() {
    const { state, isBusy } = this.connection;
    this.#section.ariaBusy = String(isBusy);
    if (state !== this.#shown) this.#showState(state);
    this.#showButtons();
    this.#showBanner();
  }

  /** @param {import('./connection.js').ProjectState} state */
  #showState(state) {
    if (state.serial !== this.#shown?.serial) this.#dropRefusal();
    this.#question.parentElement?.remove(); // it was about another draft
    this.#shown = state;
    setText(this.#count, countStrokes(state));
    setChildren(this.#cost, costLines(state));
    showStrokes(this.#strokes, state, {
      visit: (line) => this.#visit(line),
      // An action that is under way may give that number to another line.
      takeBack: ({ number }) =>
        this.connection.isBusy ? announce('Wait until the draft shows.') : this.undo(number),
    });
    this.problems.show(state.diagnostics);
  }

  /** @param {import('./connection.js').PendingLine} line */
  #visit(line) {
    const place = this.#viewer && placeOfLine(this.#viewer.after, line);
    if (place) this.#viewer?.visit(place);
    else announce('That is not on the map that is shown.');
  }

  #showBanner() {
    const { state, isLost } = this.connection;
    setText(this.#banner, caveatOf(this.connection, this.#viewer));
    this.#banner.classList.toggle('error', isLost || !state.isDrafted);
  }

  // They are not `disabled`, which would drop the focus after the last undo.
  #showButtons() {
    const { state, isLost } = this.connection;
    const canApply = state.canApply && state.isDrafted && !this.#isApplying;
    setText(this.#apply, this.#isApplying ? 'Applying…' : 'Apply');
    this.#undo.ariaDisabled = String(isLost || !state.lines.length);
    this.#redo.ariaDisabled = String(isLost || !state.redo);
    this.#apply.ariaDisabled = String(isLost || !canApply);
    withShortcut(this.#redo, state.redo ? `Bring back ${shortened(state.redo)}` : 'Redo', 'Ctrl+Y');
  }
}
