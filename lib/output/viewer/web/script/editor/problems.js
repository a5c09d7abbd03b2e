// What mapc has to say against a stroke or a draft, in its own words.
import { countOf, make, setText } from '../dom.js';
import { makeControl, withId } from './controls.js';
import { drawFlag } from './sketch.js';
import { placeMeant } from './words.js';

/** @typedef {import('./connection.js').Diagnostic} Diagnostic */

const MOST_PROBLEMS = 50;
const FAULT_ZOOM = 8;

/** @type {Record<string, string | undefined>} */
const OUTCOME_TEXTS = {
  outdated:
    'Another tab or a build changed the project first, so this was not done. The map is up to date now: look, and try again.',
  lost: 'mapc serve did not answer. When it is back, see if the draft has this before you try again.',
};

/** @param {Diagnostic} diagnostic */
const isFault = ({ severity }) => severity !== 'warning';

/** @param {Diagnostic} diagnostic */
const sourceOf = ({ file, line }) =>
  file ? `${file.split(/[/\\]/).pop()}${line ? `, line ${line}` : ''}` : '';

/** @param {Diagnostic} diagnostic @param {() => void} [show] flies to it */
function makeProblem(diagnostic, show) {
  const { severity, file, message, hint, at } = diagnostic;
  const source = Object.assign(make('strong', '', sourceOf(diagnostic)), { title: file ?? '' });
  const parts = [
    file && source,
    make('p', '', message),
    hint && make('p', 'faint', hint),
    show && makeControl('', 'link show', show, at ? `Show ${at.join(', ')}` : 'Show it'),
  ];
  return make('div', `problem ${severity}`, ...parts.flatMap((part) => part || []));
}

/** @param {Diagnostic[]} diagnostics @param {import('../viewer.js').Viewer} [viewer] */
function listProblems(diagnostics, viewer) {
  const rest = diagnostics.length - MOST_PROBLEMS;
  const shown = diagnostics
    .slice(0, MOST_PROBLEMS)
    .map((each) => makeProblem(each, viewer && flightTo(each, viewer)));
  return rest > 0 ? [...shown, make('p', 'faint', `and ${countOf(rest, 'other')}`)] : shown;
}

/**
 * Why a request was not done or, if it was, its warnings.
 * @param {import('./connection.js').Answer} answer
 */
export function makeRefusal({ outcome, diagnostics }) {
  const text = OUTCOME_TEXTS[outcome];
  if (text) return [make('p', 'problem gate', text)];
  const faults = diagnostics.filter(isFault);
  return listProblems(faults.length ? faults : diagnostics);
}

/**
 * What flies to its pixel or else its place, if it has one.
 * @param {Diagnostic} diagnostic @param {import('../viewer.js').Viewer} viewer
 */
function flightTo({ at, keys }, viewer) {
  const { camera } = viewer.stage;
  if (at)
    return () =>
      camera.fly({ x: at[0] + 0.5, y: at[1] + 0.5, zoom: Math.max(camera.zoom, FAULT_ZOOM) });
  const key = keys.find((each) => placeMeant(viewer.after, each));
  if (!key) return undefined;
  return () => {
    const place = placeMeant(viewer.after, key);
    if (place) viewer.visit(place);
  };
}

/** Those of the draft: errors in full, and warnings folded away. */
export class Problems {
  faults = Object.assign(withId('problems', make('div', '')), { role: 'alert' });
  warnings = withId('draft-warnings', make('details', '', make('summary', ''), make('div', '')));
  /** @type {import('../viewer.js').Viewer | undefined} */
  #viewer;
  /** @type {Diagnostic[]} */
  #faults = [];
  /** @type {Diagnostic[]} */
  #warnings = [];

  constructor() {
    this.warnings.addEventListener('toggle', () => this.#showWarnings());
  }

  /** @param {import('../viewer.js').Viewer} viewer */
  attach(viewer) {
    this.#viewer = viewer;
    this.warnings.before(this.faults);
    this.#showFaults();
  }

  /** @param {Diagnostic[]} diagnostics */
  show(diagnostics) {
    const earlier = JSON.stringify(this.#faults);
    this.#faults = diagnostics.filter(isFault);
    this.#warnings = diagnostics.filter((each) => !isFault(each));
    this.#showWarnings();
    // Or a screen reader would raise the same alarm again.
    if (JSON.stringify(this.#faults) !== earlier) this.#showFaults();
  }

  /**
   * Whether a refusal only repeats the errors that are shown.
   * @param {Diagnostic[]} diagnostics
   */
  areRepeatedBy(diagnostics) {
    const faults = diagnostics.filter(isFault);
    return faults.length > 0 && JSON.stringify(faults) === JSON.stringify(this.#faults);
  }

  /** @param {Diagnostic[]} diagnostics */
  #list(diagnostics) {
    return listProblems(diagnostics, this.#viewer);
  }

  #showFaults() {
    this.faults.replaceChildren(...this.#list(this.#faults));
    this.faults.firstElementChild?.scrollIntoView({ block: 'nearest' });
    this.#viewer?.stage.redraw();
  }

  #showWarnings() {
    const [summary, list] = this.warnings.children;
    this.warnings.hidden = !this.#warnings.length;
    setText(summary, `${countOf(this.#warnings.length, 'warning')} from the build`);
    list.replaceChildren(...(this.warnings.open ? this.#list(this.#warnings) : []));
  }

  /** @param {CanvasRenderingContext2D} context */
  draw(context) {
    for (const fault of this.#faults.slice(0, MOST_PROBLEMS)) {
      if (!fault.at || !this.#viewer) continue;
      const [[x, y], text] = [fault.at, sourceOf(fault) || fault.severity];
      drawFlag(context, this.#viewer.stage.camera, { x, y, text, isBad: true, hasRing: true });
    }
  }
}
