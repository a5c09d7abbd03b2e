// How places and changes are put into words, wherever they appear.
import { grouped, make } from './dom.js';

/** @typedef {import('./build.js').Place} Place */
/** @typedef {import('./dom.js').Content} Content */

/**
 * A row of a list.
 * @param {Content} title
 * @param {string} aside
 * @param {Content[]} detail
 */
export function rowCells(title, aside, ...detail) {
  return [make('span', '', title), make('span', 'faint', aside), make('span', 'faint', ...detail)];
}

/**
 * Keys differ most at their ends, so a long one loses its middle.
 * @param {string} key
 */
export function briefKey(key, most = 32) {
  return make('code', '', key.length > most ? `${key.slice(0, most - 9)}…${key.slice(-8)}` : key);
}

/**
 * A name, kept from turning the text around it.
 * @param {Place} place
 */
export const nameOf = (place) => make('bdi', '', place.title);

/** @param {string | undefined} from @param {string | undefined} to */
export const fromTo = (from, to) => `${from || 'none'} → ${to || 'none'}`;

/** @param {Place} place */
export function whereabouts({ ancestors, name }) {
  const around = ancestors.find((other) => other.level >= 2 && other.name && other.name !== name);
  return around ? `in ${around.name}` : '';
}

/**
 * @param {import('./compare.js').Change} change
 * @param {import('./compare.js').Comparison} comparison
 */
export function verdictOf({ type, place, gained, lost }, comparison) {
  const { before, after } = comparison;
  if (type === 'amended' && (gained || lost)) return 'reshaped and amended';
  if (type === 'reshaped' || type === 'amended') return type;
  if (comparison.matching(place.level).isRekeyed(place)) return 'rekeyed';
  if (type === 'retired') return after.formers[place.level].get(place.key)?.status ?? type;
  return before.formers[place.level].get(place.key)?.status === 'dormant' ? 'back' : type;
}

/** How a kept or rekeyed place differs. @param {import('./compare.js').Change} change */
function differencesOf({ place, gained, lost, amendments }) {
  const outline = [gained && `+${grouped(gained)}`, lost && `−${grouped(lost)}`]
    .filter(Boolean)
    .join(' ');
  const size = outline && `${outline} of ${grouped(place.pixels - gained + lost)} px`;
  const facts = amendments.map(({ fact, from, to }) => `${fact} ${fromTo(from, to)}`);
  return size ? [...facts, size] : facts;
}

/**
 * What there is to say after the verdict.
 * @param {import('./compare.js').Change} change
 * @param {import('./compare.js').Comparison} comparison
 * @param {(key: string) => Content} showKey for a key of the same level
 * @returns {Content[]}
 */
export function detailsOf(change, comparison, showKey) {
  const { type, place } = change;
  const verdict = verdictOf(change, comparison);
  if (verdict === 'dormant') return ['dormant until it is painted again'];
  if (verdict === 'back') return ['was dormant'];
  const same = verdict === 'rekeyed' && comparison.counterpartOf(place);
  if (same) {
    const more = differencesOf(change).map((text) => `; ${text}`);
    return [type === 'new' ? 'was ' : 'now ', showKey(same.key), ...more];
  }
  if (type === 'new')
    return place.origin ? ['from ', showKey(place.origin)] : [`${grouped(place.pixels)} px`];
  if (type === 'retired') {
    const former = comparison.after.formers[place.level].get(place.key);
    return former?.heir
      ? ['heir ', showKey(former.heir.key)]
      : [former ? 'no heir' : 'heir not known'];
  }
  return [differencesOf(change).join('; ')];
}
