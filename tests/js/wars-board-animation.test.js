// The VibeWars board's animations and sounds, run without a browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { render } from '../../static/shared/synth.js';
import { RECIPES } from '../../static/wars/audio/recipes.js';
import { volleyHits } from '../../static/wars/board/combat.js';
import { animateEvents } from '../../static/wars/board/animations.js';
import { emitters } from '../../static/wars/board/emitters.js';
import { centre, hexAt } from '../../static/wars/board/hexes.js';
import { buildingPoses, unitPoses } from '../../static/wars/board/poses.js';
import { Timeline, tween } from '../../static/wars/board/timeline.js';
import { contextAt, eventsOf, maps, sceneAt, siege, skirmish, watch } from './support/wars-board.js';

const EVENTS = eventsOf(skirmish);

/** What a player can read off the board. */
function facts({ actors, buildings, roads, terrain, toMove, fires }) {
  const units = actors.map(({ unit, size, x, z }) => ({
    hp: unit.hp,
    shown: size > 0 && { kind: unit.kind, side: unit.side, at: hexAt(x, z), size },
  }));
  return {
    units,
    buildings: buildings.map(({ pieces, owner, sealed }) => ({ pieces, owner, sealed })),
    fires: new Set(fires.all),
    roads,
    toMove,
    ground: terrain.levels.map((level) => Math.max(0, level)),
    letters: terrain.letters,
  };
}

test('the recorded steps hold every kind of event, weapon and death', () => {
  const kinds = (field) => new Set([skirmish, siege].flatMap(eventsOf).flatMap((event) => event[field] ?? [])).size;
  assert.deepEqual([kinds('event'), kinds('weapon'), kinds('cause')], [17, 5, 4]);
});

for (const [rules, game] of Object.entries({ classic: skirmish, advanced: siege })) {
  const allEvents = eventsOf(game);

  test(`animating an order's events reaches the position that the ${rules} rules reached`, () => {
    const context = contextAt(game.opening);
    for (const { events, after } of game.steps) {
      const heard = context.heard.length;
      watch(context, events, 1 / 30, () => {
        const poses = [...unitPoses(context.scene, 1, true), ...buildingPoses(context.scene, 1, 0)];
        const numbers = [
          ...context.effects.particles(),
          ...emitters(context.scene, poses),
          ...poses.flatMap(({ foot, axes, joints }) => [foot, axes, joints].flat(2)),
        ];
        assert.ok(numbers.every(Number.isFinite));
      });
      assert.deepEqual(facts(context.scene), facts(sceneAt(after)));
      assert.ok(context.heard.length > heard);
    }
    assert.deepEqual(context.announced, allEvents);
    assert.ok(context.heard.every((name) => name in RECIPES));
  });

  test(`under the ${rules} rules, any frame rate and a skip at any moment leave the same board, craters and tracks`, () => {
    const ending = ({ scene, announced }) => [
      facts(scene),
      scene.trails,
      scene.scorchMarks,
      scene.terrain.samples,
      scene.scenery.instances,
      announced,
    ];
    const watched = contextAt(game.opening);
    watch(watched, allEvents, 1 / 60);
    for (const seconds of [0.07, 0.5, 100]) {
      const other = contextAt(game.opening);
      watch(other, allEvents, seconds);
      assert.deepEqual([ending(other), other.heard], [ending(watched), watched.heard]);
    }
    for (let moment = 0; moment < watched.timeline.now; moment += 0.9) {
      const skipped = contextAt(game.opening);
      skipped.timeline.run(animateEvents(skipped, allEvents));
      skipped.timeline.advance(moment);
      skipped.effects.clear();
      skipped.timeline.skip();
      assert.deepEqual(ending(skipped), ending(watched));
      assert.ok(!skipped.timeline.busy && !skipped.effects.alive);
    }
  });
}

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
  const scene = sceneAt(skirmish.opening);
  assert.ok(scene.leadsTo(last) && !scene.leadsTo(maps.crown14));
  scene.show(last);
  assert.deepEqual(facts(scene), facts(sceneAt(last)));
  assert.ok(!scene.leadsTo(skirmish.opening) && !scene.leadsTo({ ...skirmish.opening, turn: last.turn }));
});

test('a wood makes room for a unit, and closes again behind it', () => {
  const { scenery } = sceneAt(skirmish.opening);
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
