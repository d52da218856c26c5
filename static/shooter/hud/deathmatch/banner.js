// The deathmatch banner: a greeting, notices of kills and streaks, and the death card.
import { display, div, element, span, whenChanged } from '../../../shared/dom.js';
import { weaponSpec } from '../../net/units.js';
import { nameOf, playerScoreOf } from '../logic/match-info.js';
import { pluralise } from '../logic/text.js';
import { portrait } from '../pictures.js';
import { headline } from '../play/banner.js';
import { killCause } from '../play/kill-feed.js';
import { Announcer } from './announcer.js';

/** @import { BannerText } from '../logic/banner-text.js' */
/** @import { State, Widget } from '../state.js' */
/** @import { Death, Notice } from './announcer.js' */

const GREETING_MILLISECONDS = 2500;
const MIN_STREAK_MOURNED = 3;

/** @param {State} state @param {Death} death */
function describeDeath(state, { kill: { killer, victim, weapon, ability, head_shot, fall }, streak, duels }) {
  const other = killer === victim ? null : killer;
  const recap = state.scene?.view.recap.find(({ seat }) => seat === other);
  const name = other === null ? '' : nameOf(state, other);
  return {
    name,
    agent: playerScoreOf(state.board, other ?? victim).agent,
    cause: { weapon, ability, head_shot, fall },
    how: [weapon && weaponSpec(state.rules, weapon).name, head_shot && 'headshot'].filter(Boolean).join(' '),
    facts: [
      other !== null &&
        (recap?.hits_dealt
          ? `You dealt ${recap.dealt} in ${pluralise(recap.hits_dealt, 'hit')}`
          : 'You did not hit them'),
      other !== null && `You ${duels[0]} – ${duels[1]} ${name}`,
      streak >= MIN_STREAK_MOURNED && `Your streak ended at ${streak}`,
    ],
  };
}

/** @returns {Widget & { draw(death: ReturnType<typeof describeDeath> | null): void }} */
function deathCard() {
  const node = div({ class: 'death-card', role: 'status' });
  const countdown = span({ class: 'meter', title: 'Respawn' });
  const setCountdown = whenChanged((/** @type {number} */ share) =>
    countdown.style.setProperty('--share', String(share)),
  );
  const draw = display(node, (/** @type {ReturnType<typeof describeDeath>} */ { name, agent, cause, how, facts }) => [
    portrait(agent),
    div('killer', span('label', name ? 'Killed by' : 'Respawning'), element('h3', 'name', name || 'You died')),
    cause.weapon && div('weapon', killCause(cause), span('label muted', how)),
    div('facts', ...facts.map((fact) => fact && span('', fact))),
    countdown,
  ]);
  return {
    node,
    draw,
    update: ({ scene, rules }) => setCountdown(1 - (scene?.view.me.respawn_in ?? 0) / rules.respawn_ticks),
  };
}

/** @returns {Widget} */
export function banner() {
  const [greeting, notice, card] = [div(''), div({ class: 'kill-notice' }), deathCard()];
  const drawGreeting = display(greeting, (/** @type {BannerText} */ text) => [headline(text)]);
  const drawNotice = display(notice, (/** @type {Notice} */ { title, detail, tone }) => [
    div({ 'data-tone': tone }, element('b', 'name', title), detail && span('label', detail)),
  ]);
  let announcer = new Announcer();
  let [lastTick, lastSeat, greetedAt] = [Infinity, /** @type {number | null} */ (null), 0];
  return {
    node: div('banner', greeting, notice, card.node),
    update(state) {
      const { board, seat, now, scene, rules } = state;
      // A new match starts its ticks again.
      if (board.round.tick < lastTick || seat !== lastSeat) [announcer, greetedAt] = [new Announcer(), now];
      [lastTick, lastSeat] = [board.round.tick, seat];

      const latest = announcer.update(state);
      const death = scene?.view.link.control === 'dead' && announcer.death;
      const greets = board.round.phase === 'live' && now < greetedAt + GREETING_MILLISECONDS && !death && !latest;
      drawGreeting(greets && { title: 'Deathmatch', detail: `First to ${rules.kills_to_win} kills`, tone: 'plain' });
      drawNotice(!death && latest);
      card.draw(death ? describeDeath(state, death) : null);
      card.update(state);
    },
  };
}
