// The controls that choose the sidebar's list. They are made once, so that they keep the focus.
import { LEVELS } from './build.js';
import { CHANGE_TYPES } from './compare.js';
import {
  byId,
  capitalized,
  grouped,
  make,
  makeButton,
  makeFacts,
  offerChoices,
  setChildren,
  setText,
  typedById,
} from './dom.js';
import { PLAY_TOPICS, narrowed, tally } from './review.js';
import { explainWarning } from './warnings.js';
import { nameOf } from './wording.js';

/** @typedef {import('./review.js').Topic} Topic */
/** @typedef {import('./viewer.js').Viewer} Viewer */

/** @type {Topic[]} */
const TAB_TOPICS = [...CHANGE_TYPES, ...PLAY_TOPICS, 'places', 'warnings'];

const ALLOWING = ' If it is meant, list it under "allow" in the map file.';

/** @type {Partial<Record<Topic, string>>} */
const ANY_SUBJECT = { amended: 'Any fact', links: 'Any type', data: 'Any column' };

/**
 * Shows a filter only where it has something to choose between.
 * @param {string} id @param {string} any @param {[string, number][]} counts
 * @param {boolean} isNeeded @param {string} chosen
 */
function showFilter(id, any, counts, isNeeded, chosen = '') {
  const select = typedById(id, HTMLSelectElement);
  const all = chosen ? new Map([[chosen, 0], ...counts]) : counts;
  /** @type {[string, string][]} */
  const choices = [...all].map(([word, count]) => [word, `${word} (${grouped(count)})`]);
  offerChoices(select, [['', any], ...choices], chosen);
  select.hidden = !isNeeded && !chosen && select !== document.activeElement;
}

/** @param {Viewer} viewer */
function showFilters({ listing: { filter, candidates } }) {
  const { topic, verdict, subject } = filter;
  const verdicts = tally(candidates.map((each) => each.verdict));
  const isMixed = verdicts.length > 1 || verdicts[0]?.[0] === 'removed';
  const ofSubject = candidates.filter((each) => !subject || each.subjects.includes(subject));
  const any = topic === 'warnings' ? 'Added or kept' : 'Any change';
  showFilter('only', any, tally(ofSubject.map((each) => each.verdict)), isMixed, verdict);
  const subjects = tally(narrowed(candidates, { verdict }).flatMap((each) => each.subjects));
  const isNeeded = subjects.length > (topic === 'warnings' ? 0 : 1);
  showFilter('about', ANY_SUBJECT[topic] ?? 'Any warning', subjects, isNeeded, subject);
}

/** @param {Viewer} viewer */
function showLevels({ comparison, review, changeLevel, listing }) {
  const select = typedById('change-level', HTMLSelectElement);
  select.hidden = !comparison;
  if (!comparison) return;
  const count = Math.max(comparison.before.levels.length, comparison.after.levels.length);
  /** @type {[string, string][]} */
  const choices = LEVELS.slice(0, count).map((name, level) => {
    const changed = review.countChanged(level, listing.filter.within);
    return [name, `${capitalized(name)}s: ${grouped(changed)} changed`];
  });
  offerChoices(select, choices, LEVELS[changeLevel]);
}

/** @param {Viewer} viewer @param {Topic} topic */
function showTab({ review, changeLevel, listing: { filter } }, topic) {
  const tab = byId(`tab-${topic}`);
  tab.hidden = !review.topics.includes(topic);
  tab.setAttribute('aria-pressed', String(topic === filter.topic));
  if (tab.hidden || topic === 'places') return;
  const all = review.findings(topic, changeLevel, filter.within);
  const { length } = narrowed(all, {});
  const [count, word, news] = tab.children;
  setText(count, review.whyUnknown(topic) ? '–' : grouped(length));
  tab.classList.toggle('nothing', !all.length);
  if (topic !== 'warnings') return;
  setText(word, length === 1 ? 'warning' : topic);
  const fates = tally(all.map(({ verdict }) => verdict)).filter(([fate]) => fate !== 'kept');
  setChildren(
    news,
    fates.map(([fate, n]) => make('span', fate, `${grouped(n)} ${fate}`)),
  );
}

/** @param {Viewer} viewer */
function showScope({ after, comparison, listing }) {
  const { within } = listing.filter;
  byId('scope').hidden = !within;
  if (!within) return;
  const place = after.twinOf(within) ?? comparison?.before.twinOf(within);
  const name = place?.level && place.name ? nameOf(place) : make('code', '', within.key);
  byId('scope-name').replaceChildren(`In the ${LEVELS[within.level]} `, make('strong', '', name));
}

/** What the rows do not tell by themselves. @param {import('./listing.js').Listing} listing */
function noteOf({ filter: { topic, verdict, subject }, rows }) {
  if (verdict === 'still barred')
    return [make('p', '', 'These borders came or went, but none could be crossed.')];
  if (topic !== 'warnings') return [];
  if (subject) return [make('p', '', explainWarning(subject), ALLOWING)];
  const names = tally(rows.map(({ subjects }) => subjects[0]));
  const counts = names.map(([name, count]) => make('span', '', `${grouped(count)} ${name}`));
  return counts.length > 1 ? [make('p', 'counts', ...counts)] : [];
}

/** @param {Viewer} viewer */
function showNote({ after, listing }) {
  /** @type {[string, string][]} */
  const sizes = after.levels.map(({ count, level }) => [
    `${capitalized(LEVELS[level])}s`,
    grouped(count),
  ]);
  const isOfPlaces = listing.filter.topic === 'places';
  setChildren(byId('list-note'), isOfPlaces ? [makeFacts(sizes)] : noteOf(listing));
}

/** @param {Viewer} viewer */
export function showReviewBar(viewer) {
  showLevels(viewer);
  showScope(viewer);
  for (const topic of TAB_TOPICS) showTab(viewer, topic);
  showFilters(viewer);
  showNote(viewer);
}

/** @param {Viewer} viewer @param {Topic} topic */
function makeTab(viewer, topic) {
  const list = () =>
    viewer.list({ topic, within: topic === 'places' ? undefined : viewer.listing.filter.within });
  const cells = [make('strong', topic), make('span', '', topic), make('span', 'news')];
  const tab = makeButton('', list, ...(topic === 'places' ? ['Places'] : cells));
  tab.id = `tab-${topic}`;
  return tab;
}

/** @param {Viewer} viewer */
export function setUpReviewBar(viewer) {
  byId('topics').append(...TAB_TOPICS.map((topic) => makeTab(viewer, topic)));
  /** @param {string} id @param {(value: string) => void} action */
  const onChoice = (id, action) => {
    const select = typedById(id, HTMLSelectElement);
    select.addEventListener('change', () => action(select.value));
  };
  onChoice('change-level', (name) => viewer.compareAt(LEVELS.indexOf(name)));
  onChoice('only', (verdict) => viewer.list({ ...viewer.listing.filter, verdict }));
  onChoice('about', (subject) => viewer.list({ ...viewer.listing.filter, subject }));
  byId('scope-off').addEventListener('click', () => {
    viewer.list({ ...viewer.listing.filter, within: undefined });
    byId('change-list').focus();
  });
}
