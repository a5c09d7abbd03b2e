// The card of the selected place.
import { pathOf } from './address.js';
import { LEVELS } from './build.js';
import { bookmark, entranceOf, walkByArrows } from './card_focus.js';
import { copyButtons } from './copy.js';
import { dataSection } from './data_facts.js';
import {
  byId,
  capitalized,
  cssColor,
  grouped,
  make,
  makeButton,
  makeFacts,
  makeSwatch,
  updateChildren,
} from './dom.js';
import { usualLink } from './link_changes.js';
import { isDocked, screenWithCard } from './small_screen.js';
import { detailsOf, nameOf, verdictOf } from './wording.js';

/** @typedef {import('./build.js').Place} Place */
/** @typedef {import('./dom.js').Content} Content */
/** @typedef {import('./viewer.js').Viewer} Viewer */
/** @typedef {import('./search.js').Reference} Reference */

/** @param {Viewer} viewer @param {Reference} reference */
export function keyLink(viewer, reference) {
  const link = makeButton('link', () => viewer.follow(reference), make('code', '', reference.key));
  link.dataset.path = pathOf(reference);
  return link;
}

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
export function changeLines({ comparison }, place, showKey) {
  const change = comparison?.changeOf(place);
  if (!comparison || !change) return [];
  const verdict = make('strong', change.type, capitalized(verdictOf(change, comparison)));
  return [make('p', 'verdict', verdict, ': ', ...detailsOf(change, comparison, showKey))];
}

/** @param {Viewer} viewer @param {string} title @param {Reference[]} references */
export function linkList(viewer, title, references) {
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
  const { port } = place;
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
    link.dataset.path = pathOf(above);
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

/**
 * By the type of their link.
 * @param {Viewer} viewer
 * @param {Place} place
 */
function neighborLists(viewer, place) {
  /** @param {Place} other @param {string} usual */
  const wayTo = (other, usual) => ({ other, type: place.build.linkBetween(place, other) ?? usual });
  const ways = [
    ...place.neighbors.map((other) => wayTo(other, usualLink(place, other))),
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

/**
 * Above the locations a border may hold links of many types, so only the coast is told apart.
 * @param {Viewer} viewer
 * @param {Place} group
 */
function groupNeighborLists(viewer, { neighbors, isGround }) {
  const sorted = [...neighbors].sort((a, b) => a.index - b.index);
  const alike = sorted.filter((other) => other.isGround === isGround);
  const unlike = sorted.filter((other) => other.isGround !== isGround);
  return [...linkList(viewer, 'Neighbors', alike), ...linkList(viewer, LINK_TITLES.coast, unlike)];
}

/** @param {Viewer} viewer @param {Place} place */
function kinLists(viewer, place) {
  const { level } = place;
  const bequests = [...place.build.formers[level].values()].filter(({ heir }) => heir === place);
  return [
    ...linkList(viewer, 'Heir to', bequests),
    ...(level ? groupNeighborLists(viewer, place) : neighborLists(viewer, place)),
    ...(level ? linkList(viewer, `${LEVELS[level - 1]}s`, place.children) : []),
  ];
}

/** @param {Viewer} viewer */
function cardHead(viewer) {
  const { selected } = viewer;
  const close = makeButton('close', () => viewer.select(undefined), '×');
  close.setAttribute('aria-label', 'Close');
  if (!selected) return make('div', 'card-head', make('h2', '', 'Not on the map'), close);
  const sort = make('span', 'faint', ` · ${selected.kind} ${LEVELS[selected.level]}`);
  const subtitle = make('p', '', make('code', '', selected.key), sort);
  return make('div', 'card-head', make('h2', '', nameOf(selected)), subtitle, close);
}

export class Card {
  #element = byId('card');
  /** @type {((place: Place) => HTMLElement[])[]} */
  #sections = [];
  /** @type {((place: Place) => HTMLElement[])[]} */
  #actions = [];
  /** The place that it shows. */
  #path = '';

  /** @param {Viewer} viewer */
  constructor(viewer) {
    const card = this.#element;
    this.viewer = viewer;
    viewer.on('load', () => (this.#path &&= pathOf(viewer.selected)));
    viewer.on('change', () => this.show());
    viewer.stage.camera.withCard = () => screenWithCard(card, viewer.stage.canvas);
    walkByArrows(card);
  }

  /**
   * Adds to every card, above its facts. An element that comes again stays as it is.
   * @param {(place: Place) => HTMLElement[]} section is asked anew at each change
   */
  add(section) {
    this.#sections.push(section);
  }

  /**
   * Like `add`, but above all whose height varies, so that buttons stay under the pointer.
   * @param {(place: Place) => HTMLElement[]} section
   */
  addActions(section) {
    this.#actions.push(section);
  }

  /** Takes the focus, or gives it back to the map. */
  toggleFocus() {
    const card = this.#element;
    const isLeft = card.hidden || card.contains(document.activeElement);
    (isLeft ? this.viewer.stage.canvas : entranceOf(card))?.focus();
  }

  show() {
    const { selected, remark } = this.viewer;
    const card = this.#element;
    const [left, path] = [this.#path, pathOf(selected)];
    const focused = card.contains(document.activeElement) ? document.activeElement : undefined;
    const isByKeys = focused?.matches(':focus-visible');
    const findAgain = focused && bookmark(card, focused);
    const scrollTop = path === left ? card.scrollTop : 0;
    this.#path = path;
    card.hidden = !selected && !remark;
    updateChildren(card, this.#parts());
    // Setting it lays the page out, which can else wait for the frame.
    if (scrollTop || path !== left) card.scrollTop = scrollTop;
    if (path !== left || remark) this.#speak();
    if (!findAgain) return;
    if (card.hidden) this.viewer.stage.canvas.focus();
    else if (focused.isConnected) return;
    else if (path === left) findAgain().focus({ preventScroll: true });
    else (isByKeys ? entranceOf(card, left) : card).focus({ preventScroll: isDocked(card) });
  }

  #parts() {
    const { viewer } = this;
    const { selected: place, remark } = viewer;
    const top = [cardHead(viewer), ...(remark ? [make('p', 'verdict', remark)] : [])];
    if (!place) return top;
    return [
      ...top,
      copyButtons(viewer),
      ...this.#actions.flatMap((section) => section(place)),
      ...changeLines(viewer, place, (key) => kinLink(viewer, place, key)),
      ...this.#sections.flatMap((section) => section(place)),
      factsOf(viewer, place),
      ...dataSection(viewer, place),
      ...kinLists(viewer, place),
    ];
  }

  // A screen reader is told which card has opened, and not all that is on it.
  #speak() {
    const { selected, remark } = this.viewer;
    const title = selected ? `${selected.title}, ${selected.kind} ${LEVELS[selected.level]}. ` : '';
    byId('spoken').textContent = title + remark;
  }
}
