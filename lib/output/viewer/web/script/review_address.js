// The parts of the address that tell what the sidebar lists.
import { LEVELS } from './build.js';

/** @typedef {import('./viewer.js').Viewer} Viewer */

/** @param {Viewer} viewer */
export function reviewAddress({ changeLevel }) {
  return changeLevel ? [`changes=${LEVELS[changeLevel]}`] : [];
}

/** @param {Viewer} viewer @param {URLSearchParams} fields */
export function goToReview(viewer, fields) {
  const level = LEVELS.indexOf(fields.get('changes') ?? '');
  viewer.compareAt(viewer.comparison && viewer.after.places[level] ? level : 0);
}
