// A place's values in the columns of data, for its card and its tip.
import { LEVELS } from './build.js';
import { make, makeButton, makeFacts } from './dom.js';
import { coloringOf } from './palette.js';

/** @typedef {import('./build.js').Place} Place */
/** @typedef {import('./viewer.js').Viewer} Viewer */

const MOST_IN_TIP = 6;

/**
 * Its own, and then those that its parents have a value in or that the map is colored by.
 * @param {Viewer} viewer @param {Place} place
 */
function dataCells(viewer, place) {
  const cells = [place, ...place.ancestors].flatMap((holder) =>
    place.build.columns[holder.level].map((column) => {
      const coloring = coloringOf({ level: holder.level, name: column.name });
      const value = column.valueOf(holder);
      const whose = holder === place ? '' : ` · ${LEVELS[holder.level]}`;
      const told = [
        value === undefined ? make('span', 'faint', 'no value') : make('bdi', '', value),
        make('span', 'faint', whose),
      ];
      const isShown = coloring === viewer.coloring;
      return { name: make('bdi', '', column.name), coloring, value, told, whose, isShown };
    }),
  );
  return cells.filter(({ value, whose, isShown }) => !whose || value !== undefined || isShown);
}

/** @param {Viewer} viewer @param {Place} place */
export function dataSection(viewer, place) {
  const facts = makeFacts(
    dataCells(viewer, place).map(({ name, coloring, told }) => {
      const link = makeButton('link', () => viewer.colorBy(coloring), name);
      return [Object.assign(link, { title: 'Color by this' }), ...told];
    }),
  );
  return facts.hasChildNodes() ? [make('div', 'data', make('h3', '', 'Data'), facts)] : [];
}

/**
 * The one that the map is colored by comes first.
 * @param {Viewer} viewer @param {Place} place
 */
export function dataTipLines(viewer, place) {
  const cells = dataCells(viewer, place)
    .filter(({ value, isShown }) => value !== undefined || isShown)
    .sort((a, b) => Number(b.isShown) - Number(a.isShown))
    .slice(0, MOST_IN_TIP);
  const facts = makeFacts(
    cells.map(({ name, told, isShown }) => [name, make(isShown ? 'strong' : 'span', '', ...told)]),
  );
  return cells.length ? [make('div', 'data', facts)] : [];
}
