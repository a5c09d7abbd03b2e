// For patches_test.py: follows a server's patches with the page's own modules, and holds each
// result against the whole map.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { Comparison } from '../../lib/output/viewer/web/script/compare.js';
import { Review } from '../../lib/output/viewer/web/script/review.js';
import { unpackPatch, unpackServed } from '../../lib/output/viewer/web/script/unpack.js';

const read = (name) => readFileSync(`${process.argv[2]}/${name}`);
const wholeMap = (id) => unpackServed(new Uint8Array(read(`${id}.map`)).buffer);
const keysOf = (places) => places.map((place) => place?.key);

function factsOf(build) {
  const runs = [];
  build.raster.eachRun(build.raster.whole, (...run) => runs.push(run.join()));
  const levels = build.byKey.map(({ keys, names, values, numbers, pixels, origins, places }) => {
    const around = places.map((place) => [place.box, keysOf(place.neighbors).sort()]);
    return { keys, names, values, numbers, pixels, origins, around };
  });
  const { height } = build.raster;
  const all = [...build.ways.straitsWithin(0, height), ...build.ways.portsWithin(0, height)];
  const ways = all.map(({ from, to, through, points }) => [
    keysOf([from, to, through]),
    points,
  ]);
  return { runs, levels, ways, spans: build.spans, holders: build.holders };
}

function findingsOf(before, after) {
  const review = new Review(after, new Comparison(before, after));
  return review.topics.flatMap((topic) =>
    after.levels.flatMap(({ level }) =>
      review
        .findings(topic, level)
        .map(({ place, other, verdict, detail, change }) =>
          [topic, keysOf([place, other]), verdict, detail, change?.gained, change?.lost].join(),
        ),
    ),
  );
}

const [first, ...steps] = JSON.parse(read('steps.json'));
const before = wholeMap(first.after);
let [id, build] = [first.after, before];
for (const { after, patch } of steps) {
  assert.equal(patch.base, id);
  [id, build] = [after, unpackPatch(patch, build)];
  const whole = wholeMap(id);
  assert.deepEqual(build.changedSince(whole), []);
  assert.deepEqual(factsOf(build), factsOf(whole));
  assert.deepEqual(findingsOf(before, build), findingsOf(before, whole));
}
assert.deepEqual(factsOf(before), factsOf(wholeMap(first.after)), 'a patch has changed its base');
console.log(`${steps.length} patches`);
