// The draft in the sidebar: its errors, its strokes and their cost, and what can be done with it.
import { byId, make } from '../dom.js';
import { announce } from '../toast.js';
import { makeControl, setText, withId, withShortcut } from './controls.js';
import { isFault, makeProblem, makeRefusal, sourceOf } from './problems.js';
import { drawFlag } from './sketch.js';
import { costLines, makeStroke } from './strokes.js';
import { countOf, placeMeant, sceneOf } from './words.js';

/** @typedef {import('./connection.js').Diagnostic} Diagnostic */

const MOST_PROBLEMS = 50;
const FAULT_ZOOM = 8;
// The errors whose line is one of the edits file.
const EDIT_FAULTS = ['bad-edit', 'edit-refused'];

export class Draft {
  /** @type {import('../viewer.js').Viewer | undefined} None until there is a map. */
  #viewer;
  /** @type {import('./connection.js').ProjectState | undefined} */
  #shown;

  #shownFaults = '';
  #count = make('span', 'faint');
  #problems = Object.assign(withId('problems', make('div', '')), { role: 'alert' });
  #strokes = Object.assign(withId('strokes', make('ol', '')), { ariaLabel: 'Pending strokes' });
  #warnings = withId('draft-warnings', make('details', '', make('summary', ''), make('div', '')));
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
    make('div', 'body', this.#warnings, this.#strokes),
    this.#cost,
    this.#refusal,
    make('div', 'buttons', this.#undo, this.#redo, this.#apply),
  );

  /** @param {import('./connection.js').Connection} connection */
  constructor(connection) {
    this.connection = connection;
    Object.assign(this.#section, {
      id: 'draft',
      ariaLabel: 'The draft',
      ariaBusy: 'false',
      tabIndex: -1,
    });
    withShortcut(this.#undo, 'Take back the last stroke', 'Ctrl+Z');
    withShortcut(this.#apply, 'Build, and record the draft in the ledger', 'Ctrl+Enter');
    byId('sidebar').append(this.#section);
    byId('status').after(this.#banner);
    byId('status').append(this.#problems); // until there is a map, which then takes their place
    this.#warnings.addEventListener('toggle', () => this.#showWarnings());
    connection.on('state', () => this.#show());
    this.#show();
  }

  /** @param {import('../viewer.js').Viewer} viewer */
  attach(viewer) {
    this.#viewer = viewer;
    this.#warnings.before(this.#problems);
    viewer.on('change', () => this.#showBanner());
    this.#shown = undefined;
    this.#show();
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
  refuse(answer) {
    this.#refusal.replaceChildren(...makeRefusal(answer));
    announce('That was not done. The sidebar says why.');
  }

  /**
   * Nothing covers the map for news that the list shows anyway.
   * @param {string} news
   */
  #tell(news) {
    if (getComputedStyle(this.#section).visibility === 'visible') byId('spoken').textContent = news;
    else announce(news);
  }

  #sayLastLine() {
    const line = this.connection.state.lines.at(-1);
    if (line) this.#tell(line.did[0] ?? line.words);
  }

  /** @param {import('./words.js').Word[]} words */
  async edit(words) {
    const answer = await this.#act('edit', { words });
    byId('toast').replaceChildren(); // it tells of an earlier stroke
    if (answer.outcome === 'done') this.#sayLastLine();
    return answer;
  }

  /** @param {number} [line] its number in the edits file, else the last */
  async undo(line) {
    if (!this.connection.state.lines.length && !this.connection.isBusy)
      return announce('There is no stroke to undo.');
    const answer = await this.#act('undo', line ? { line } : {});
    if (answer.outcome !== 'done') return this.refuse(answer);
    return announce(`Took back: ${this.connection.state.redo ?? 'one stroke'}`);
  }

  async redo() {
    if (!this.connection.state.redo && !this.connection.isBusy)
      return announce('There is no stroke to redo.');
    const answer = await this.#act('redo', {});
    return answer.outcome === 'done' ? this.#sayLastLine() : this.refuse(answer);
  }

  async apply(retireNames = false) {
    if (this.#apply.ariaDisabled === 'true') {
      const { isDrafted, canApply } = this.connection.state;
      if (!isDrafted || !canApply)
        announce(isDrafted ? 'There is nothing to apply.' : 'Correct the error first.');
      return;
    }
    Object.assign(this.#apply, { textContent: 'Applying…', ariaDisabled: 'true' });
    const answer = await this.#act('apply', retireNames ? { retireNames } : {});
    this.#apply.textContent = 'Apply';
    this.#showButtons();
    if (answer.outcome === 'done') {
      announce(`Applied. The ledger is at revision ${this.connection.state.revision}.`);
      return;
    }
    this.refuse(answer);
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
    const { lines, canApply } = state;
    if (state.serial !== this.#shown?.serial) this.#dropRefusal();
    this.#shown = state;
    this.#count.textContent = lines.length
      ? countOf(lines.length, 'stroke')
      : canApply || !state.isDrafted
        ? 'no strokes'
        : 'nothing to apply';

    this.#showFaults();
    this.#showWarnings();
    this.#showStrokes();
    this.#cost.replaceChildren(...costLines(state));
  }

  // They are not `disabled`, which would drop the focus after the last undo.
  #showButtons() {
    const { state, isLost } = this.connection;
    const isApplying = this.#apply.textContent !== 'Apply';
    this.#undo.ariaDisabled = String(isLost || !state.lines.length);
    this.#redo.ariaDisabled = String(isLost || !state.redo);
    this.#apply.ariaDisabled = String(isLost || isApplying || !state.canApply || !state.isDrafted);
    withShortcut(
      this.#redo,
      state.redo ? `Bring back ${state.redo.slice(0, 80)}` : 'Redo',
      'Ctrl+Y',
    );
  }

  #showStrokes() {
    const list = this.#strokes;
    const { lines, diagnostics } = this.connection.state;
    const faults = diagnostics.filter(({ name }) => EDIT_FAULTS.includes(name));
    const hasGrown = lines.length > list.children.length;
    const focused = [...list.querySelectorAll('button')].findIndex(
      (it) => it === document.activeElement,
    );
    const rows = lines.map((line) => {
      const show = () => this.#visit(this.#viewer && sceneOf(this.#viewer.after, line));
      const row = makeStroke(line, show, () => this.undo(line.number));
      row.classList.toggle(
        'retired',
        faults.some((fault) => fault.line === line.number),
      );
      return row;
    });
    list.replaceChildren(...rows);
    if (hasGrown && !this.#shownFaults) rows.at(-1)?.scrollIntoView({ block: 'nearest' });
    if (focused < 0) return;
    const buttons = list.querySelectorAll('button');
    (buttons[focused] ?? buttons[focused - 2] ?? this.#redo).focus();
  }

  /** @param {import('../build.js').Place | undefined} place */
  #visit(place) {
    if (place) this.#viewer?.visit(place);
    else announce('That is not on the map that is shown.');
  }

  /** @param {Diagnostic[]} diagnostics */
  #makeProblems(diagnostics) {
    const viewer = this.#viewer;
    const rest = diagnostics.length - MOST_PROBLEMS;
    const shown = diagnostics.slice(0, MOST_PROBLEMS).map((diagnostic) => {
      const { at, keys } = diagnostic;
      if (!viewer) return makeProblem(diagnostic);
      const { camera } = viewer.stage;
      const place = () => keys.map((key) => placeMeant(viewer.after, key)).find(Boolean);
      if (!at) return makeProblem(diagnostic, place() && (() => this.#visit(place())));
      const [x, y] = at.map((side) => side + 0.5);
      return makeProblem(diagnostic, () =>
        camera.fly({ x, y, zoom: Math.max(camera.zoom, FAULT_ZOOM) }),
      );
    });
    return rest > 0 ? [...shown, make('p', 'faint', `and ${countOf(rest, 'other')}`)] : shown;
  }

  #showFaults() {
    const faults = this.connection.state.diagnostics.filter(isFault);
    const text = faults.length ? JSON.stringify([faults, Boolean(this.#viewer)]) : '';
    if (text === this.#shownFaults) return;
    this.#shownFaults = text;
    this.#problems.replaceChildren(...this.#makeProblems(faults));
    this.#problems.scrollIntoView({ block: 'start' });
    this.#viewer?.stage.redraw();
  }

  #showWarnings() {
    const warnings = this.connection.state.diagnostics.filter((each) => !isFault(each));
    const [summary, list] = this.#warnings.children;
    this.#warnings.hidden = !warnings.length;
    summary.textContent = `${countOf(warnings.length, 'warning')} from the build`;
    list.replaceChildren(...(this.#warnings.open ? this.#makeProblems(warnings) : []));
  }

  #showBanner() {
    const { state, isLost } = this.connection;
    const viewer = this.#viewer;
    let text = '';
    if (isLost)
      text =
        'mapc serve does not answer. Your strokes are safe in the edits file: start it again, and open the address that it prints.';
    else if (viewer && viewer.build !== viewer.after)
      text = 'This is the map before the draft, and cannot be edited. B flips back.';
    else if (viewer && !state.isDrafted)
      text = 'This map is old: the project has an error, which the sidebar shows.';
    setText(this.#banner, text);
    this.#banner.classList.toggle('error', isLost || !state.isDrafted);
  }

  /** @param {CanvasRenderingContext2D} context @param {import('../camera.js').Camera} camera */
  draw(context, camera) {
    for (const fault of this.connection.state.diagnostics.filter(isFault).slice(0, MOST_PROBLEMS)) {
      if (!fault.at) continue;
      const [x, y] = fault.at;
      drawFlag(context, camera, {
        x,
        y,
        text: sourceOf(fault) || fault.severity,
        isBad: true,
        hasRing: true,
      });
    }
  }
}
