// What the HUD says when an ability cannot be cast.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CastFeedback, whyUnavailable } from '../../static/shooter/hud/logic/cast-feedback.js';
import { rules, stateWith } from './hud-state.js';

const slotOf = (ability, held = 1) => ({ key: 'e', ability, held, ready: held > 0, cooldown: 0 });

/** A player with one ability and 100 ms of ping, when the server has run `sequence` of their commands. */
const at = (sequence, slot, changes) =>
  stateWith({ link: { sequence }, kit: [slot], things: [], ...changes }, { net: { ping: 100 } });

/** What is said, in each frame of the next second, about a cast that leaves `heldAfter` charges. */
function messagesAfterCast(ability, heldAfter, changes) {
  const feedback = new CastFeedback();
  feedback.onCast(at(0, slotOf(ability), changes), slotOf(ability));
  const frames = Array.from({ length: 64 }, (_, tick) => at(tick, slotOf(ability, tick < 8 ? 1 : heldAfter)));
  return frames.map((state) => feedback.failure(state)).filter(Boolean);
}

test('an ability that is not available says what it is waiting for', () => {
  const why = (slot, changes) =>
    whyUnavailable(stateWith(changes).scene, { ready: false, held: 0, cooldown: 0, ...slot });
  assert.equal(why({ ability: 'blaze' }), 'You have no Blaze: buy it before a round');
  assert.equal(why({ ability: 'surge', cooldown: 12 * rules.ticks_per_second }), 'Surge is back in 12 s');
  assert.match(why({ ability: 'rekindle', held: 5 }), /^Rekindle needs 1 more point,/);
  assert.equal(why(slotOf('blaze')), null);
  for (const phase of ['buy', 'over'])
    assert.match(why(slotOf('blaze'), { round: { phase } }), /once the round starts/);
  assert.match(why(slotOf('blaze'), { me: { suppressed: 3 * rules.ticks_per_second } }), /cannot cast for 3 s/);
});

test('a cast that spends no charge is explained once', () => {
  assert.match(messagesAfterCast('mend', 1).join('|'), /^Nobody to heal: face a hurt teammate within \d+ m$/);
  assert.match(messagesAfterCast('revive', 1).join('|'), /^Nobody to revive: face a dead teammate within \d+ m$/);
  assert.deepEqual(messagesAfterCast('barrier', 1), ['There is no room for Barrier there']);
  assert.deepEqual(messagesAfterCast('blaze', 1, { me: { action: 'plant' } }), [
    'Blaze cannot be cast while you are planting',
  ]);
});

test('nothing is said of a cast that works, or while the server has not answered', () => {
  assert.deepEqual(messagesAfterCast('mend', 0), []);
  const feedback = new CastFeedback();
  feedback.onCast(at(0, slotOf('mend')), slotOf('mend'));
  assert.equal(feedback.failure({ ...at(0, slotOf('mend')), now: 5000 }), null);
});

test('aiming with no target warns, once a preview has had time to arrive', () => {
  const feedback = new CastFeedback();
  const warning = (sequence, things) => feedback.aimWarning(at(sequence, slotOf('mend'), { things }), 'e');
  assert.deepEqual([warning(0, []), warning(6, [])], [null, null]);
  assert.match(warning(30, []), /^Nobody to heal/);
  assert.equal(warning(31, [{ preview: true }]), null);
});
