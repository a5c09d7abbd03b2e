// The choice of a coloring, and the legend of the one that is chosen.
import { LEVELS } from './build.js';
import { byId, capitalized, make, makeButton, makeSwatch, setChildren, typedById } from './dom.js';
import { columnOf } from './palette.js';

/** @typedef {import('./viewer.js').Viewer} Viewer */

/**
 * Columns of data come last, under the name of their level.
 * @param {string[]} colorings
 */
function coloringOptions(colorings) {
  const groups = LEVELS.map((level) =>
    Object.assign(make('optgroup', ''), { label: `${capitalized(level)} data` }),
  );
  const options = [];
  for (const name of colorings) {
    const column = columnOf(name);
    if (column) groups[column.level].append(new Option(column.name, name));
    else options.push(new Option(name, name));
  }
  return [...options, ...groups.filter((group) => group.hasChildNodes())];
}

/** @param {Viewer} viewer */
function legendItems(viewer) {
  const items = viewer.legend.map(([meaning, color, shape]) =>
    make('li', shape ?? '', makeSwatch(color), make('bdi', '', meaning)),
  );
  const refit = () => {
    viewer.palette.refit(viewer.coloring);
    viewer.colorBy(viewer.coloring);
    byId('color').focus();
  };
  if (viewer.palette.isOutgrown)
    items.push(make('li', '', makeButton('link', refit, 'Fit to the values')));
  return items;
}

/** @param {Viewer} viewer */
export function setUpLegend(viewer) {
  const choice = typedById('color', HTMLSelectElement);
  let offered = '';
  choice.addEventListener('change', () => viewer.colorBy(choice.value));
  viewer.on('change', () => {
    // Only when they differ, or a new draft would close the open list.
    if (offered !== JSON.stringify(viewer.colorings)) {
      offered = JSON.stringify(viewer.colorings);
      choice.replaceChildren(...coloringOptions(viewer.colorings));
    }
    choice.value = viewer.coloring;
    setChildren(byId('legend'), legendItems(viewer));
  });
}
