// What mapc has to say against a stroke or a draft, in its own words.
import { make } from '../dom.js';
import { makeControl } from './controls.js';

/** @typedef {import('./connection.js').Diagnostic} Diagnostic */

/** @type {Record<string, string | undefined>} */
const MISHAPS = {
  outdated:
    'Another tab or a build changed the project first, so this was not done. The map is up to date now: look, and try again.',
  lost: 'mapc serve did not answer. When it is back, see if the draft has this before you try again.',
};

/** @param {Diagnostic} diagnostic */
export const isFault = ({ severity }) => severity !== 'warning';

/** @param {Diagnostic} diagnostic */
export const sourceOf = ({ file, line }) =>
  file ? `${file.split(/[/\\]/).pop()}${line ? `, line ${line}` : ''}` : '';

/** @param {Diagnostic} diagnostic @param {() => void} [show] flies to it */
export function makeProblem(diagnostic, show) {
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

/**
 * Why a request was not done or, if it was, its warnings.
 * @param {import('./connection.js').Answer} answer
 */
export function makeRefusal({ outcome, diagnostics }) {
  const mishap = MISHAPS[outcome];
  if (mishap) return [make('p', 'problem gate', mishap)];
  const faults = diagnostics.filter(isFault);
  return (faults.length ? faults : diagnostics).map((diagnostic) => makeProblem(diagnostic));
}
