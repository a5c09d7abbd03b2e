// What a place's card and tip tell of a change.
import { capitalized, make } from './dom.js';
import { detailsOf, verdictOf } from './wording.js';

/** @typedef {import('./build.js').Place} Place */
/** @typedef {import('./dom.js').Content} Content */
/** @typedef {import('./viewer.js').Viewer} Viewer */

/**
 * @param {Viewer} viewer @param {Place} place
 * @param {(key: string) => Content} showKey for a heir or an origin
 */
export function reviewLines({ comparison }, place, showKey) {
  const change = comparison?.changeOf(place);
  if (!comparison || !change) return [];
  const verdict = make('strong', change.type, capitalized(verdictOf(change, comparison)));
  return [make('p', 'verdict', verdict, ': ', ...detailsOf(change, comparison, showKey))];
}

/** The same for the tip, which has no buttons. @param {Viewer} viewer @param {Place} place */
export const reviewTipLines = (viewer, place) =>
  reviewLines(viewer, place, (key) => make('code', 'faint', key));
