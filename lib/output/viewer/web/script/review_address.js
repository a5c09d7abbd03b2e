// The parts of the address that tell what the sidebar lists: changes=area&list=new&in=region/turkey
import { LEVELS } from './build.js';

/** @typedef {import('./viewer.js').Viewer} Viewer */

/** @param {Viewer} viewer */
export function reviewAddress({ changeLevel, listing: { filter, isAskedFor } }) {
  const { topic, verdict, subject, within } = filter;
  return [
    changeLevel && `changes=${LEVELS[changeLevel]}`,
    isAskedFor && `list=${topic}`,
    verdict && `only=${encodeURIComponent(verdict)}`,
    subject && `about=${encodeURIComponent(subject)}`,
    within && `in=${LEVELS[within.level]}/${encodeURIComponent(within.key)}`,
  ].flatMap((part) => part || []);
}

/**
 * With no list named, it is the one that has the selected place.
 * @param {Viewer} viewer @param {URLSearchParams} fields
 */
export function goToReview(viewer, fields) {
  const { comparison, review, after } = viewer;
  const named = LEVELS.indexOf(fields.get('changes') ?? '');
  const level = comparison && after.levels[named] ? named : 0;
  const [placeLevel, key] = (fields.get('in') ?? '').split('/');
  const isPlace = key && LEVELS.includes(placeLevel);
  const within = isPlace ? { level: LEVELS.indexOf(placeLevel), key } : undefined;
  const topic = review.topics.find((each) => each === fields.get('list'));
  const [verdict, subject] = ['only', 'about'].map((name) => fields.get(name) ?? undefined);
  if (topic) viewer.list({ topic, verdict, subject, within }, level);
  else viewer.compareAt(level, { within });
}
