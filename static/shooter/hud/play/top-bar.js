// The top bar: the clock, the score, and who is alive.
import { display, div, span } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { teamTone, ownTeam, playersOf, scoreOf, teamName, wholeSeconds } from '../logic/match-info.js';
import { clockText } from '../logic/text.js';
import { portrait } from '../pictures.js';

/** @import { Agent } from '../../net/messages.js' */
/** @import { Widget, State } from '../state.js' */
/** @typedef {{ agent: Agent, alive: boolean, own: boolean, spike: boolean, health: number | null }} Member */

const URGENT_SECONDS = 10;

/** @param {Member} member */
function badge({ agent, alive, own, spike, health }) {
  const node = div({ class: 'badge', 'data-alive': alive, 'data-own': own }, portrait(agent), spike && icon('spike'));
  node.style.setProperty('--share', String((health ?? 100) / 100));
  return node;
}

/** @type {(state: State, team: number) => Member[]} */
function members({ board, scene, seat: own }, team) {
  const view = scene?.view;
  return playersOf(board, team).map(({ seat, agent, alive }) => ({
    agent,
    alive,
    own: seat === own,
    spike: view?.spike.carrier === seat,
    health: (view?.me.seat === seat ? view.me : view?.bodies.find((body) => body.seat === seat))?.health ?? null,
  }));
}

/** @param {boolean} home */
function side(home) {
  const node = div('side');
  const draw = display(node, (/** @type {{ tone: string, name: string, score: number, members: Member[] }} */ team) => {
    node.dataset.tone = team.tone;
    return [div('roster', ...team.members.map(badge)), div({ class: 'score', title: team.name }, team.score)];
  });
  return {
    node,
    /** @param {State} state */
    update(state) {
      const team = home ? ownTeam(state) : 1 - ownTeam(state);
      const score = scoreOf(state.board, team);
      draw({ tone: teamTone(state, team), name: teamName(state, team), score, members: members(state, team) });
    },
  };
}

/** @param {State} state */
function caption({ board: { round }, scene }) {
  if (round.phase === 'planted') return 'Spike planted';
  if (round.phase === 'paused') return `Round ${round.number} · Paused`;
  if (round.phase === 'result') return 'Match over';
  const activity = round.phase === 'buy' ? 'Buy' : scene && (scene.view.me.side === 'attack' ? 'Attack' : 'Defend');
  return `Round ${round.number}${activity ? ` · ${activity}` : ''}`;
}

/**
 * @param {(state: State) => string} captionOf The line under the time.
 * @returns {Widget}
 */
export function matchClock(captionOf) {
  const node = div({ class: 'clock', role: 'timer' });
  const draw = display(node, (/** @type {{ seconds: number, phase: string, caption: string }} */ model) => {
    const urgent = model.phase === 'live' && model.seconds <= URGENT_SECONDS;
    Object.assign(node.dataset, { phase: model.phase, urgent });
    return [
      div('time', model.phase === 'planted' && icon('spike'), clockText(model.seconds)),
      span('label', model.caption),
    ];
  });
  return {
    node,
    update(state) {
      const { clock, phase } = state.board.round;
      draw({ seconds: wholeSeconds(state.rules, clock), phase, caption: captionOf(state) });
    },
  };
}

/** @returns {Widget} */
export function topBar() {
  const parts = [side(true), matchClock(caption), side(false)];
  return {
    node: div('top-bar', ...parts.map(({ node }) => node)),
    update: (state) => parts.forEach((part) => part.update(state)),
  };
}
