// A line that shows for a moment, and that a screen reader speaks.
import { byId, make } from './dom.js';

const SHOWN_MS = 3000;

/** @param {import('./dom.js').Content[]} content */
export function announce(...content) {
  const line = make('p', '', ...content);
  byId('toast').replaceChildren(line);
  setTimeout(() => line.remove(), SHOWN_MS);
}
