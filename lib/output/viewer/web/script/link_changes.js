// How movement changed: links, straits and ports. They are counted as connections.c does for
// mapc diff, so a border or a port of a location that is new or retired is left to its key.
import { fromTo } from './wording.js';

/** @typedef {import('./build.js').Build} Build */
/** @typedef {import('./build.js').Place} Place */
/** @typedef {import('./build.js').Way} Way */
/** @typedef {import('./compare.js').Comparison} Comparison */
/** @typedef {import('./review.js').Finding} Finding */
/** @typedef {[Place, Place]} Ends */
/** @typedef {{border?: string, crossing?: string, way?: Way}} Link Two places touch, or are apart. */

const BARRIERS = ['impassable', 'closed'];
const CROSSINGS = ['strait', 'bridge', 'canal'];
const BY_HAND_ALONE = ['bridge', 'canal', 'closed'];

/** The type of a border that has no river, and was not set by hand. @param {Place} place @param {Place} other */
export function usualLink(place, other) {
  if (place.kind === 'impassable' || other.kind === 'impassable') return 'impassable';
  if (place.isGround !== other.isGround) return 'coast';
  return place.isGround ? 'land' : 'sea';
}

/** @param {Ends} ends */
const pairNumber = ([a, b]) => a.build.ways.pairOf(a.index, b.index);

/** The links of one build, less those that the other build could not tell of. */
class KnownLinks {
  /** @param {Build} build @param {Build} other */
  constructor(build, { knows }) {
    this.build = build;
    /** @param {string} type */
    this.isTold = (type) =>
      knows.links || (knows.handLinks && (!build.knows.links || BY_HAND_ALONE.includes(type)));
  }

  /** @param {number} pair */
  typeOfWay(pair) {
    const { ways } = this.build;
    const type = ways.typeOf(pair) ?? (ways.throughOf(pair) === undefined ? undefined : 'strait');
    return type && this.isTold(type) ? type : undefined;
  }

  /**
   * Those that the other build lacks, or has of another type or through another location.
   * @param {KnownLinks} other @param {Int32Array} twins for each location here, one of the other's
   */
  unlike(other, twins) {
    const [own, others] = [this.build.ways, other.build.ways];
    return own.all.filter(({ from, to, type }) => {
      if (!this.isTold(type)) return false;
      if (twins[from] < 0 || twins[to] < 0) return true;
      const pair = others.pairOf(twins[from], twins[to]);
      if (other.typeOfWay(pair) !== type) return true;
      const through = own.throughOf(own.pairOf(from, to));
      if (through === undefined) return false;
      if (through < 0) return others.throughOf(pair) !== -1;
      return twins[through] < 0 || others.throughOf(pair) !== twins[through];
    });
  }

  /** @param {Ends | undefined} ends @returns {Link} */
  between(ends) {
    if (!ends) return {};
    const type = this.typeOfWay(pairNumber(ends));
    const way = this.build.ways.straitOf(pairNumber(ends));
    if (!way && ends[0].touches(ends[1])) return { border: type ?? usualLink(...ends) };
    return type && CROSSINGS.includes(type) ? { crossing: type, way } : {};
  }
}

/** @param {Comparison} comparison @param {Ends} ends @returns {Ends | undefined} */
function endsInOther(comparison, ends) {
  const first = comparison.counterpartOf(ends[0]);
  const second = comparison.counterpartOf(ends[1]);
  return first && second && [first, second];
}

/**
 * The kept locations, in both builds, whose borders may have come, gone or changed their type.
 * @param {Comparison} comparison
 */
function changedLocations(comparison) {
  const { before, after, hasOutlines } = comparison;
  if (!hasOutlines || before.raster.wrap !== after.raster.wrap)
    return [...before.locations.places, ...after.locations.places];
  return [...comparison.changesAt(0).values()].flatMap(({ place, gained, lost }) => {
    const other = comparison.counterpartOf(place);
    const isChanged =
      other && (gained || lost || other.kind !== place.kind || other.key !== place.key);
    return isChanged ? [place, other] : [];
  });
}

/** @param {Comparison} comparison @param {Way | undefined} a @param {Way | undefined} b of the other build */
function crossAlike(comparison, a, b) {
  const [one, other] = [a?.through, b?.through];
  return one ? Boolean(other) && comparison.counterpartOf(one) === other : !other;
}

/**
 * The pairs whose link may differ, each once: in the newer build if that has both ends.
 * @param {Comparison} comparison @param {KnownLinks} olds @param {KnownLinks} news
 */
function suspectPairs(comparison, olds, news) {
  /** @type {Map<number, Ends>} */
  const pairs = new Map();
  /** @param {Ends} ends */
  const suspect = (ends) => {
    const newer = ends[0].build === comparison.after ? ends : endsInOther(comparison, ends);
    pairs.set(newer ? pairNumber(newer) : -pairNumber(ends), newer ?? ends);
  };
  for (const place of changedLocations(comparison)) {
    for (const other of place.neighbors) suspect([place, other]);
  }
  const { twins, formerTwins } = comparison.matching(0);
  for (const { from, to } of olds.unlike(news, twins))
    suspect([olds.build.locations.at(from), olds.build.locations.at(to)]);
  for (const { from, to } of news.unlike(olds, formerTwins))
    suspect([news.build.locations.at(from), news.build.locations.at(to)]);
  return [...pairs.values()].map(([a, b]) => /** @type {Ends} */ (a.key < b.key ? [a, b] : [b, a]));
}

/**
 * A border with impassable ground that comes or goes neither opens nor closes a way.
 * @param {string | undefined} from @param {string | undefined} to
 */
function linkVerdict(from, to) {
  const [wasOpen, isOpen] = [from, to].map((type) => Boolean(type && !BARRIERS.includes(type)));
  if (wasOpen !== isOpen) return isOpen ? 'opened' : 'closed';
  return from && to ? 'retyped' : 'still barred';
}

/** @param {Ends} ends @param {string | undefined} from @param {string | undefined} to @returns {Finding} */
function linkFinding([place, other], from, to) {
  const subjects = [...new Set([from ?? [], to ?? []].flat())];
  return {
    topic: 'links',
    place,
    other,
    subjects,
    verdict: linkVerdict(from, to),
    detail: fromTo(from, to),
  };
}

/**
 * @param {Comparison} comparison @param {Ends} ends @param {Link} was @param {Link} is
 * @returns {Finding | undefined}
 */
function crossingFinding(comparison, ends, was, is) {
  if (!was.crossing && !is.crossing) return undefined;
  const finding = { ...linkFinding(ends, was.crossing, is.crossing), way: is.way ?? was.way };
  if (finding.subjects.every((type) => type === 'strait')) finding.topic = 'straits';
  if (!endsInOther(comparison, ends))
    finding.detail += is.crossing ? ', with a new end' : ', with a retired end';
  if (was.crossing !== is.crossing) return finding;
  const [from, to] = [was.way?.through, is.way?.through];
  const isKnown = comparison.before.knows.links && comparison.after.knows.links;
  if (!isKnown || crossAlike(comparison, was.way, is.way)) return undefined;
  return { ...finding, topic: 'straits', verdict: 'rerouted', detail: fromTo(from?.key, to?.key) };
}

/**
 * A border that a split or a join only handed on is less of a change than it seems.
 * @param {Comparison} comparison
 * @returns {(ends: Ends) => string} for two places in the build where they do not touch
 */
function notesOfKin({ before, after }) {
  /** The key that it was split from, or joined into. @param {Place} place */
  const kinOf = (place) =>
    place.build === after
      ? !before.twinOf(place) && place.origin
      : after.formers[0].get(place.key)?.heir?.key;
  /** @type {Map<Place, Map<unknown, Place>>} A sea may be asked for each of its islands. */
  const searched = new Map();
  /** @param {Place} place @param {Place} end */
  const kinBeside = (place, end) => {
    const byKin =
      searched.get(place) ?? new Map([...place.neighbors].reverse().map((it) => [kinOf(it), it]));
    searched.set(place, byKin);
    return byKin.get(end.key);
  };
  return ([a, b]) => {
    const kin = kinBeside(a, b) ?? kinBeside(b, a);
    return kin ? `, passed ${a.build === after ? 'to' : 'from'} ${kin.key}` : '';
  };
}

/** Links and straits, by their keys. Those that move nobody come last. @param {Comparison} comparison */
export function compareLinks(comparison) {
  const { before, after } = comparison;
  const [olds, news] = [new KnownLinks(before, after), new KnownLinks(after, before)];
  const noteOfKin = notesOfKin(comparison);
  /** @type {Finding[]} */
  const found = [];
  for (const ends of suspectPairs(comparison, olds, news)) {
    const others = endsInOther(comparison, ends);
    const [oldEnds, newEnds] = ends[0].build === after ? [others, ends] : [ends, others];
    const [was, is] = [olds.between(oldEnds), news.between(newEnds)];
    if (others && was.border !== is.border) {
      const finding = linkFinding(ends, was.border, is.border);
      if (!was.border || !is.border) finding.detail += noteOfKin(is.border ? others : ends);
      found.push(finding);
    }
    const crossing = crossingFinding(comparison, ends, was, is);
    if (crossing) found.push(crossing);
  }
  /** @param {Finding} finding */
  const rankOf = ({ verdict, place, other }) =>
    `${verdict === 'still barred'} ${place.key} ${other?.key}`;
  return found
    .map((finding) => ({ finding, rank: rankOf(finding) }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .map(({ finding }) => finding);
}

/** @param {Comparison} comparison */
export function comparePorts(comparison) {
  const { olds, news, twins, formerTwins } = comparison.matching(0);
  const [oldSeas, newSeas] = [olds.numbers.portSea, news.numbers.portSea];
  /** @type {Finding[]} */
  const found = [];
  for (let now = 0; now < news.count; now++) {
    const old = formerTwins[now];
    const sea = newSeas[now];
    if (old < 0 || (oldSeas[old] < 0 ? sea < 0 : sea >= 0 && twins[oldSeas[old]] === sea)) continue;
    const place = news.at(now);
    const [was, is] = [olds.at(old).port, place.port];
    const way = is ?? was;
    const verdict = !was ? 'gained' : is ? 'moved' : 'lost';
    const detail = was && is ? fromTo(was.to.key, is.to.key) : `on ${way?.to.key}`;
    found.push({ topic: 'ports', place, verdict, subjects: [], detail, way });
  }
  return found;
}
