// The card of the selected place, and the tip at the pointer.
import { LEVELS } from './build.js';
import {
  byId,
  capitalized,
  cssColor,
  grouped,
  make,
  makeButton,
  makeFacts,
  makeSwatch,
} from './dom.js';
import { detailsOf, nameOf, verdictOf } from './wording.js';

/** @typedef {import('./build.js').Place} Place */
/** @typedef {import('./dom.js').Content} Content */
/** @typedef {import('./viewer.js').Viewer} Viewer */

const TIP_GAP = 16;

/** @param {Viewer} viewer @param {import('./search.js').Reference} reference */
const keyLink = (viewer, reference) =>
  makeButton('link', () => viewer.follow(reference), make('code', '', reference.key));

/**
 * A heir or an origin is shown in the other build.
 * @param {Viewer} viewer
 * @param {Place} place
 * @param {string} key
 */
function kinLink(viewer, { build, level }, key) {
  const kin = viewer.comparison?.otherThan(build).twinOf({ level, key });
  return kin
    ? makeButton('link', () => viewer.visit(kin), make('code', '', key))
    : keyLink(viewer, { level, key });
}

/** @param {Viewer} viewer @param {Place} place @param {(key: string) => Content} showKey */
function changeLines({ comparison }, place, showKey) {
  const change = comparison?.changeOf(place);
  if (!comparison || !change) return [];
  const verdict = make('strong', change.type, capitalized(verdictOf(change, comparison)));
  return [make('p', 'verdict', verdict, ': ', ...detailsOf(change, comparison, showKey))];
}

/**
 * @param {Viewer} viewer
 * @param {string} title
 * @param {import('./search.js').Reference[]} references
 */
function linkList(viewer, title, references) {
  if (!references.length) return [];
  const links = make('div', 'links');
  for (const reference of references) links.append(keyLink(viewer, reference));
  return [make('div', '', make('h3', '', `${title} (${grouped(references.length)})`), links)];
}

/** @param {Viewer} viewer @param {Place} place */
function factsOf(viewer, place) {
  /** @type {[string, ...Content[]][]} */
  const facts = [
    ['Id', String(place.id)],
    ['Size', `${grouped(place.pixels)} px`],
    ['Center', `${place.x}, ${place.y}`],
  ];
  if (place.level === 0)
    facts.push(['Color', makeSwatch(place.color), make('code', '', cssColor(place.color))]);
  if (place.terrain) facts.push(['Terrain', make('bdi', '', place.terrain)]);
  if (place.build.hasElevation) facts.push(['Elevation', `${grouped(place.elevation)} m`]);
  const port = place.build.ports.find(({ from }) => from === place);
  if (port) facts.push(['Port on', keyLink(viewer, port.to)]);
  else if (place.isCoastal) facts.push(['Coastal', 'yes']);
  if (place.origin)
    facts.push(['Origin', keyLink(viewer, { level: place.level, key: place.origin })]);
  for (const above of place.ancestors) {
    const link = makeButton(
      'link',
      () => viewer.visit(above),
      above.level > 1 ? nameOf(above) : make('code', '', above.key),
    );
    link.title = above.key;
    facts.push([capitalized(LEVELS[above.level]), link]);
  }
  return makeFacts(facts);
}

const LINK_TITLES = {
  land: 'By land',
  river: 'Across a river',
  sea: 'By sea',
  coast: 'Across the coast',
  impassable: 'Impassable',
  closed: 'Closed',
  strait: 'Across a strait',
  bridge: 'By a bridge',
  canal: 'By a canal',
};

/** @param {Place} place @param {Place} other */
function linkOfKinds(place, other) {
  if (place.kind === 'impassable' || other.kind === 'impassable') return 'impassable';
  if (place.isGround !== other.isGround) return 'coast';
  return place.isGround ? 'land' : 'sea';
}

/**
 * By the type of their link.
 * @param {Viewer} viewer
 * @param {Place} place
 */
function neighborLists(viewer, place) {
  /** @param {Place} other @param {string} usual */
  const wayTo = (other, usual) => ({ other, type: place.build.linkBetween(place, other) ?? usual });
  const ways = [
    ...place.neighbors.map((other) => wayTo(other, linkOfKinds(place, other))),
    ...place.acrossStraits.map((other) => wayTo(other, 'strait')),
  ].sort((a, b) => a.other.index - b.other.index);
  return Object.entries(LINK_TITLES).flatMap(([link, title]) =>
    linkList(
      viewer,
      title,
      ways.filter(({ type }) => type === link).map(({ other }) => other),
    ),
  );
}

/** @param {Viewer} viewer @param {Place} place @param {HTMLElement[]} added */
function placeCard(viewer, place, added) {
  const { level } = place;
  const bequests = [...place.build.formers[level].values()].filter(({ heir }) => heir === place);
  return [
    make(
      'div',
      '',
      make('h2', '', nameOf(place)),
      make(
        'p',
        '',
        make('code', '', place.key),
        make('span', 'faint', ` · ${place.kind} ${LEVELS[level]}`),
      ),
    ),
    ...changeLines(viewer, place, (key) => kinLink(viewer, place, key)),
    ...added,
    factsOf(viewer, place),
    ...linkList(viewer, 'Heir to', bequests),
    ...neighborLists(viewer, place),
    ...(level ? linkList(viewer, `${LEVELS[level - 1]}s`, place.children) : []),
  ];
}

export class Card {
  /** @type {((place: Place) => HTMLElement[])[]} */
  #sections = [];

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    viewer.on('change', () => this.show());
  }

  /**
   * Adds to every card, between its title and its facts.
   * @param {(place: Place) => HTMLElement[]} section is asked anew at each change
   */
  add(section) {
    this.#sections.push(section);
  }

  show() {
    const { viewer } = this;
    const { selected, remark } = viewer;
    const card = byId('card');
    const close = makeButton('close', () => viewer.select(undefined), '×');
    close.setAttribute('aria-label', 'Close');
    if (card.contains(document.activeElement)) viewer.stage.canvas.focus();
    card.hidden = !selected && !remark;
    const added = selected ? this.#sections.flatMap((section) => section(selected)) : [];
    const parts = selected
      ? placeCard(viewer, selected, added)
      : [make('h2', '', 'Not on the map')];
    if (remark) parts.splice(1, 0, make('p', 'verdict', remark));
    card.replaceChildren(...parts, close);
  }
}

/** @param {Viewer} viewer @param {Place} location */
function tipContent(viewer, location) {
  const { ancestors, key, id, kind, terrain, elevation, build } = location;
  const traits = [`id ${id}`, kind, terrain, build.hasElevation && `${grouped(elevation)} m`];
  /** @param {string} text */
  const code = (text) => make('code', 'faint', text);
  return [
    make('strong', '', nameOf(location)),
    make(
      'p',
      '',
      make('code', '', key),
      make('span', 'faint', ` · ${traits.filter(Boolean).join(' · ')}`),
    ),
    ...changeLines(viewer, location, code),
    makeFacts(
      ancestors.map((above) => [
        capitalized(LEVELS[above.level]),
        make('bdi', '', above.name),
        ' ',
        code(above.key),
      ]),
    ),
  ];
}

/**
 * @param {Viewer} viewer
 * @param {Place | undefined} location
 * @param {{x: number, y: number} | undefined} at
 */
export function showTip(viewer, location, at) {
  const tip = byId('tip');
  tip.hidden = !location || !at;
  if (!location || !at) return;
  tip.replaceChildren(...tipContent(viewer, location));
  const { width, height } = viewer.stage.camera;
  /** @param {number} pointer @param {number} size @param {number} room */
  const beside = (pointer, size, room) =>
    Math.round(
      pointer + TIP_GAP + size < room ? pointer + TIP_GAP : Math.max(pointer - TIP_GAP - size, 0),
    );
  tip.style.translate = `${beside(at.x, tip.offsetWidth, width)}px ${beside(at.y, tip.offsetHeight, height)}px`;
}
