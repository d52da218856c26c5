// How the VibeWars board shows each of the advanced rules, run without a browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { emitters } from '../../static/wars/board/emitters.js';
import { centre, hexAt, sameHex } from '../../static/wars/board/hexes.js';
import { buildingPoses, unitPoses } from '../../static/wars/board/poses.js';
import { contextAt, sceneAt, siege, watch } from './support/wars-board.js';

const EMITTER_FLOATS = 8;

/** The first step with an event that has all of these fields, that event, and a context at the position before it. */
function stepWith(fields) {
  const fits = (event) => Object.entries(fields).every(([name, value]) => event[name] === value);
  const index = siege.steps.findIndex(({ events }) => events.some(fits));
  const { events, after } = siege.steps[index];
  const before = siege.steps[index - 1]?.after ?? siege.opening;
  return { events, before, after, event: events.find(fits), context: contextAt(before) };
}

/** The tallest flame and the largest smoke on a hex. */
function plumeOn(scene, hex) {
  const floats = emitters(scene, buildingPoses(scene, 0, 0));
  const plume = { flame: 0, smoke: 0 };
  for (let at = 0; at < floats.length; at += EMITTER_FLOATS) {
    const [x, , z, , flame, , smoke] = floats.slice(at, at + EMITTER_FLOATS);
    if (!sameHex(hexAt(x, z), hex)) continue;
    Object.assign(plume, { flame: Math.max(plume.flame, flame), smoke: Math.max(plume.smoke, smoke) });
  }
  return plume;
}

function withUnit(position, id, changes) {
  return { ...position, units: position.units.with(id, { ...position.units[id], ...changes }) };
}

test('a vehicle is sootier for each point of health lost, and smokes once it is badly hurt', () => {
  const id = siege.opening.units.findIndex(({ kind }) => kind === 'Bulwark');
  const looks = [10, 8, 5, 1].map((hp) => {
    const scene = sceneAt(withUnit(siege.opening, id, { hp }));
    return { wear: unitPoses(scene, 0, true)[id].wear, ...plumeOn(scene, siege.opening.units[id].at) };
  });
  assert.deepEqual([looks[0].wear, looks[0].smoke, looks[1].smoke], [0, 0, 0]);
  assert.ok(looks.slice(1).every(({ wear }, before) => wear > looks[before].wear));
  assert.ok(looks[3].smoke > looks[2].smoke && looks[2].smoke > 0);
});

test('return fire is announced after the first hit, and its damage is marked as an answer', () => {
  const { events, event, context } = stepWith({ event: 'unit_shot_back' });
  const labels = new Set();
  watch(context, events, 0.05, () => context.effects.labels.forEach((label) => labels.add(label)));
  assert.deepEqual(context.heard, ['cannon', 'hit', 'answer', 'cannon', 'hit']);
  assert.deepEqual(
    [...labels].map(({ text, icon }) => [text, icon]),
    [
      [`-${events[0].damage}`, undefined],
      ['', 'reply'],
      [`-${event.damage}`, 'reply'],
    ],
  );
  assert.ok(context.scene.actors[event.unit].unit.action);
});

test('a fire dies down with age, and leaves bare trunks with no flame', () => {
  const at = [1, 1];
  const sceneWith = (fields) => sceneAt({ ...siege.opening, units: [], fires: [], burnt: [], ...fields });
  const flames = [1, 3, 5].map(
    (age) => plumeOn(sceneWith({ fires: [{ at, lit_turn: siege.opening.turn - age }] }), at).flame,
  );
  assert.ok(flames[0] > flames[1] && flames[1] > flames[2] && flames[2] > 0);
  const burnt = sceneWith({ burnt: [at] });
  assert.deepEqual(plumeOn(burnt, at), { flame: 0, smoke: 0 });
  assert.ok(burnt.scenery.trunksOf(at).length > 0);
});

test('flames stay low round a unit, on the ground or in the air', () => {
  const at = [9, 3];
  const flame = (units) => plumeOn(sceneAt({ ...siege.opening, units }), at).flame;
  for (const kind of ['Bulwark', 'Nightjar']) {
    const unit = siege.opening.units.find((unit) => unit.kind === kind);
    assert.ok(flame([{ ...unit, at }]) < 0.4 * flame([]), kind);
  }
});

test('a flood puts a fire out with a hiss', () => {
  const { events, before, context } = stepWith({ flooded: true });
  const { at } = events.find((event) => event.flooded && before.fires.some((fire) => sameHex(fire.at, event.at)));
  assert.ok(plumeOn(context.scene, at).flame > 0);
  watch(context, events, 0.1);
  assert.deepEqual(plumeOn(context.scene, at), { flame: 0, smoke: 0 });
  assert.ok(context.heard.includes('steam'));
});

test("a turn's spread takes no longer for many hexes than for one, and is heard once", () => {
  const { events, before } = stepWith({ event: 'turn_started', side: 'south' });
  const lit = events.filter(({ event }) => event === 'hex_lit');
  const [one, many] = [lit.slice(0, 1), lit].map((spread) => {
    const context = contextAt(before);
    watch(context, [events[0], ...spread], 0.1);
    return [context.timeline.now, context.heard];
  });
  assert.ok(lit.length > 2);
  assert.deepEqual(many, one);
  assert.deepEqual(many[1], ['south', 'crackle']);
});

test('showing an earlier position of the same turn puts its trees back', () => {
  const { before, after, event } = stepWith({ event: 'hex_lit' });
  const scene = sceneAt(before);
  const trees = () => structuredClone([scene.scenery.instances.pine, scene.scenery.instances.oak]);
  const standing = trees();
  scene.show(after);
  assert.notDeepEqual(trees(), standing);
  scene.show(before);
  assert.deepEqual([trees(), plumeOn(scene, event.at).flame], [standing, 0]);
});

test("a factory counts down, and its unit drives out of it under a dead unit's number", () => {
  const { events, before, event, context } = stepWith({ event: 'unit_built' });
  const { scene } = context;
  assert.ok(before.units[event.unit].hp === 0 && before.units[event.unit].kind !== event.kind);
  const [counts, distances] = [new Set([scene.buildings[event.building].production.turns_left]), []];
  const [x, z] = centre(event.at);
  watch(context, events, 0.05, () => {
    counts.add(scene.buildings[event.building].production?.turns_left);
    const actor = scene.actors[event.unit];
    if (actor.size > 0) distances.push(Math.hypot(actor.x - x, actor.z - z));
  });
  assert.deepEqual([...counts], [1, 0, undefined]);
  assert.ok(distances[0] > 0.5 && distances.at(-1) === 0);
  assert.equal(unitPoses(scene, 0, true)[event.unit].model, event.kind);
});

test('a headquarters sounds an alarm when hit, and collapses into a burning ruin that a reload also shows', () => {
  const { events, after, context } = stepWith({ event: 'game_ended' });
  const { unit } = events.find(({ event }) => event === 'unit_died');
  const hit = stepWith({ target: unit });
  watch(hit.context, hit.events, 0.1);
  assert.ok(hit.context.heard.includes('alarm'));

  const ruins = (scene) => buildingPoses(scene, 0, 0).filter(({ model, axes }) => model === 'ruin' && axes[1][1] > 0);
  assert.equal(ruins(context.scene).length, 0);
  watch(context, events, 0.1);
  assert.deepEqual(context.heard.slice(-2), ['collapse', 'finale']);
  for (const scene of [context.scene, sceneAt(after)]) {
    assert.deepEqual([ruins(scene).length, scene.actors[unit].size], [1, 0]);
    assert.ok(plumeOn(scene, after.units[unit].at).flame > 0);
  }
});
