// The VibeWars board's animations and sounds, run without a browser.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { render } from '../../static/shared/synth.js';
import { RECIPES } from '../../static/wars/audio/recipes.js';
import { volleyHits } from '../../static/wars/board/combat.js';
import { animateEvents } from '../../static/wars/board/animations.js';
import { Effects } from '../../static/wars/board/effects.js';
import { centre, hexAt } from '../../static/wars/board/hexes.js';
import { buildingPoses, unitPoses } from '../../static/wars/board/poses.js';
import { Scene } from '../../static/wars/board/scene.js';
import { Timeline, tween } from '../../static/wars/board/timeline.js';

const { maps, skirmish } = JSON.parse(readFileSync(new URL('../data/wars-board.json', import.meta.url)));
const EVENTS = skirmish.steps.flatMap(({ events }) => events);

function contextAt(position) {
  const timeline = new Timeline();
  const [heard, announced] = [[], []];
  const sound = (name) => timeline.skipping || heard.push(name);
  const onEventShown = (event) => announced.push(event);
  return {
    scene: new Scene(position),
    timeline,
    effects: new Effects(timeline),
    sound,
    onEventShown,
    follow: () => 0,
    heard,
    announced,
  };
}

function watch(context, events, seconds, eachFrame = () => {}) {
  context.timeline.run(animateEvents(context, events));
  while (context.timeline.busy) {
    context.timeline.advance(seconds);
    context.effects.prune();
    eachFrame();
  }
}

/** What a player can read off the board. A prize's health comes only with the position. */
function facts({ actors, buildings, roads, terrain, toMove }) {
  const units = actors.map(({ unit, size, x, z }, id) => ({
    hp: id < skirmish.opening.units.length && unit.hp,
    shown: size > 0 && { at: hexAt(x, z), size },
  }));
  return {
    units,
    buildings: buildings.map(({ pieces, owner, sealed }) => ({ pieces, owner, sealed })),
    roads,
    toMove,
    ground: terrain.levels.map((level) => Math.max(0, level)),
    letters: terrain.letters,
  };
}

test('the recorded steps hold every kind of event, weapon and death', () => {
  const kinds = (field) => new Set(EVENTS.flatMap((event) => event[field] ?? [])).size;
  assert.deepEqual([kinds('event'), kinds('weapon'), kinds('cause')], [11, 5, 3]);
});

test("animating an order's events reaches the position that the rules reached", () => {
  const context = contextAt(skirmish.opening);
  for (const { events, after } of skirmish.steps) {
    const heard = context.heard.length;
    watch(context, events, 1 / 30, () => {
      const poses = [...unitPoses(context.scene, 1, true), ...buildingPoses(context.scene, 1, 0)];
      const numbers = [
        ...context.effects.particles(),
        ...poses.flatMap(({ foot, axes, joints }) => [foot, axes, joints].flat(2)),
      ];
      assert.ok(numbers.every(Number.isFinite));
    });
    assert.deepEqual(facts(context.scene), facts(new Scene(after)));
    assert.ok(context.heard.length > heard);
  }
  assert.deepEqual(context.announced, EVENTS);
  assert.ok(context.heard.every((name) => name in RECIPES));
});

test('any frame rate, and a skip at any moment, leave the same board with the same craters and tracks', () => {
  const ending = ({ scene, announced }) => [
    facts(scene),
    scene.trails,
    scene.scorchMarks,
    scene.terrain.samples,
    announced,
  ];
  const watched = contextAt(skirmish.opening);
  watch(watched, EVENTS, 1 / 60);
  for (const seconds of [0.07, 0.5, 100]) {
    const other = contextAt(skirmish.opening);
    watch(other, EVENTS, seconds);
    assert.deepEqual([ending(other), other.heard], [ending(watched), watched.heard]);
  }
  for (let moment = 0; moment < watched.timeline.now; moment += 0.9) {
    const skipped = contextAt(skirmish.opening);
    skipped.timeline.run(animateEvents(skipped, EVENTS));
    skipped.timeline.advance(moment);
    skipped.effects.clear();
    skipped.timeline.skip();
    assert.deepEqual(ending(skipped), ending(watched));
    assert.ok(!skipped.timeline.busy && !skipped.effects.alive);
  }
});

test('a moving unit passes through each hex of its path in order', () => {
  const move = EVENTS.findLast(({ event }) => event === 'unit_moved');
  const context = contextAt(skirmish.opening);
  const actor = context.scene.actors[move.unit];
  const visited = new Set();
  watch(context, [move], 0.01, () => visited.add(String(hexAt(actor.x, actor.z))));
  assert.deepEqual([...visited], move.path.map(String));
});

test('a move that is taken back takes its tracks with it', () => {
  const index = skirmish.steps.findLastIndex(({ events }) => events[0].event === 'unit_moved');
  const [before, { events, after }] = [skirmish.steps[index - 1].after, skirmish.steps[index]];
  const context = contextAt(before);
  watch(context, events, 1);
  context.scene.show(after);
  assert.equal(context.scene.trails.length, 1);
  context.scene.show(before);
  assert.equal(context.scene.trails.length, 0);
});

test('a scene carries on into later positions of its game, and into no others', () => {
  const last = skirmish.steps.at(-1).after;
  const scene = new Scene(skirmish.opening);
  assert.ok(scene.leadsTo(last) && !scene.leadsTo(maps.crown14));
  scene.show(last);
  assert.deepEqual(facts(scene), facts(new Scene(last)));
  assert.ok(!scene.leadsTo(skirmish.opening) && !scene.leadsTo({ ...skirmish.opening, turn: last.turn }));
});

test('a wood makes room for a unit, and closes again behind it', () => {
  const { scenery } = new Scene(skirmish.opening);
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

test('coroutines run in turn, and one may be skipped from inside itself', async () => {
  const timeline = new Timeline();
  const log = [];
  function* coroutine(name) {
    yield tween(1, (progress) => log.push(`${name} ${progress}`));
    if (name === 'second') timeline.skip();
    yield tween(1);
  }
  const runs = ['first', 'second', 'third'].map((name) => timeline.run(coroutine(name)));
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
