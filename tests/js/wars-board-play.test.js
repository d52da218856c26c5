import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { render } from '../../static/shared/synth.js';
import { RECIPES } from '../../static/wars/audio/recipes.js';
import { volleyHits } from '../../static/wars/board/combat.js';
import { perform } from '../../static/wars/board/director.js';
import { Effects } from '../../static/wars/board/effects.js';
import { centre, hexAt } from '../../static/wars/board/hexes.js';
import { buildingPoses, unitPoses } from '../../static/wars/board/poses.js';
import { Stage } from '../../static/wars/board/stage.js';
import { Timeline, over } from '../../static/wars/board/timeline.js';

const { maps, skirmish } = JSON.parse(readFileSync(new URL('../data/wars-board.json', import.meta.url)));
const EVENTS = skirmish.steps.flatMap(({ events }) => events);

function theatreAt(position) {
  const timeline = new Timeline();
  const [heard, announced] = [[], []];
  const sound = (name) => timeline.skipping || heard.push(name);
  const announce = (event) => announced.push(event);
  return {
    stage: new Stage(position),
    timeline,
    effects: new Effects(timeline),
    sound,
    announce,
    follow: () => 0,
    heard,
    announced,
  };
}

function watch(theatre, events, seconds, eachFrame = () => {}) {
  theatre.timeline.run(perform(theatre, events));
  while (theatre.timeline.busy) {
    theatre.timeline.advance(seconds);
    theatre.effects.prune();
    eachFrame();
  }
}

/** What a player can read off the board. A prize's health comes only with the position. */
function facts({ actors, sites, roads, land, toMove }) {
  const units = actors.map(({ unit, size, x, z }, id) => ({
    hp: id < skirmish.opening.units.length && unit.hp,
    shown: size > 0 && { at: hexAt(x, z), size },
  }));
  const buildings = sites.map(({ pieces, owner, sealed }) => ({ pieces, owner, sealed }));
  return {
    units,
    buildings,
    roads,
    toMove,
    ground: land.levels.map((level) => Math.max(0, level)),
    letters: land.letters,
  };
}

test('the scenes hold every kind of event, weapon and death', () => {
  const kinds = (field) => new Set(EVENTS.flatMap((event) => event[field] ?? [])).size;
  assert.deepEqual([kinds('event'), kinds('weapon'), kinds('cause')], [11, 5, 3]);
});

test("acting out an order's events reaches the position that the rules reached", () => {
  const theatre = theatreAt(skirmish.opening);
  for (const { events, after } of skirmish.steps) {
    const heard = theatre.heard.length;
    watch(theatre, events, 1 / 30, () => {
      const poses = [...unitPoses(theatre.stage, 1, true), ...buildingPoses(theatre.stage, 1, 0)];
      const numbers = [
        ...theatre.effects.lumps(),
        ...poses.flatMap(({ foot, axes, joints }) => [foot, axes, joints].flat(2)),
      ];
      assert.ok(numbers.every(Number.isFinite));
    });
    assert.deepEqual(facts(theatre.stage), facts(new Stage(after)));
    assert.ok(theatre.heard.length > heard);
  }
  assert.deepEqual(theatre.announced, EVENTS);
  assert.ok(theatre.heard.every((name) => name in RECIPES));
});

test('any frame rate, and a skip at any moment, leave the same board with the same scars', () => {
  const ending = ({ stage, announced }) => [facts(stage), stage.trails, stage.burns, stage.land.samples, announced];
  const watched = theatreAt(skirmish.opening);
  watch(watched, EVENTS, 1 / 60);
  for (const seconds of [0.07, 0.5, 100]) {
    const other = theatreAt(skirmish.opening);
    watch(other, EVENTS, seconds);
    assert.deepEqual([ending(other), other.heard], [ending(watched), watched.heard]);
  }
  for (let moment = 0; moment < watched.timeline.now; moment += 0.9) {
    const skipped = theatreAt(skirmish.opening);
    skipped.timeline.run(perform(skipped, EVENTS));
    skipped.timeline.advance(moment);
    skipped.effects.clear();
    skipped.timeline.skip();
    assert.deepEqual(ending(skipped), ending(watched));
    assert.ok(!skipped.timeline.busy && !skipped.effects.alive);
  }
});

test('a moving unit passes through each hex of its path in order', () => {
  const move = EVENTS.findLast(({ event }) => event === 'unit_moved');
  const theatre = theatreAt(skirmish.opening);
  const actor = theatre.stage.actors[move.unit];
  const visited = new Set();
  watch(theatre, [move], 0.01, () => visited.add(String(hexAt(actor.x, actor.z))));
  assert.deepEqual([...visited], move.path.map(String));
});

test('a move that is taken back takes its tracks with it', () => {
  const index = skirmish.steps.findLastIndex(({ events }) => events[0].event === 'unit_moved');
  const [before, { events, after }] = [skirmish.steps[index - 1].after, skirmish.steps[index]];
  const theatre = theatreAt(before);
  watch(theatre, events, 1);
  theatre.stage.show(after);
  assert.equal(theatre.stage.trails.length, 1);
  theatre.stage.show(before);
  assert.equal(theatre.stage.trails.length, 0);
});

test('a stage carries on into later positions of its game, and into no others', () => {
  const last = skirmish.steps.at(-1).after;
  const stage = new Stage(skirmish.opening);
  assert.ok(stage.leadsTo(last) && !stage.leadsTo(maps.crown14));
  stage.show(last);
  assert.deepEqual(facts(stage), facts(new Stage(last)));
  assert.ok(!stage.leadsTo(skirmish.opening) && !stage.leadsTo({ ...skirmish.opening, turn: last.turn }));
});

test('a wood makes room for a unit, and closes again behind it', () => {
  const { scenery } = new Stage(skirmish.opening);
  const standing = structuredClone(scenery.instances);
  const [x, z] = centre([2, 2]);
  assert.ok(scenery.makeRoom([{ x, z, size: 1 }]).size > 0);
  assert.notDeepEqual(scenery.instances, standing);
  assert.equal(scenery.makeRoom([{ x, z, size: 1 }]).size, 0);
  scenery.makeRoom([]);
  assert.deepEqual(scenery.instances, standing);
});

test('a volley is four hits with the same total', () => {
  for (let damage = 0; damage <= 18; damage++) {
    const hits = volleyHits(damage);
    assert.deepEqual([hits.length, hits.reduce((sum, hit) => sum + hit)], [4, damage]);
  }
});

test('scripts run in turn, and one may be skipped from inside itself', async () => {
  const timeline = new Timeline();
  const log = [];
  function* script(name) {
    yield over(1, (share) => log.push(`${name} ${share}`));
    if (name === 'second') timeline.skip();
    yield over(1);
  }
  const runs = ['first', 'second', 'third'].map((name) => timeline.run(script(name)));
  for (const seconds of [0.5, 2, 0.5]) timeline.advance(seconds);
  assert.deepEqual(log, ['first 0.5', 'first 1', 'second 0.5', 'second 1', 'third 1']);
  await Promise.all(runs);
});

test('every sound is audible, unclipped, and ends in silence', () => {
  for (const [name, recipe] of Object.entries(RECIPES)) {
    const samples = render(recipe);
    const power = Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
    assert.ok(power > 0.01 && samples.every((sample) => Math.abs(sample) < 1), name);
    assert.ok(Math.abs(samples.at(-1)) < 0.001, name);
  }
});
