// The review's panel: the graph, the turns that the coach picked out, and the buttons that play them.
import { button, display, div, element, fill, meter, show, span, whenChanged } from '../../shared/dom.js';
import { control, enable } from '../screens/controls.js';
import { playButton } from '../screens/toolbars.js';
import { playerName, SIDES } from '../text.js';
import { whyDeclined } from './client.js';
import { leadAt, leadGraph } from './graph.js';
import { ReviewState } from './review-state.js';
import styles from './review.css' with { type: 'css' };
import { describeGoodTurn, describeLead, describeMistake, describeSide, severityOf } from './wording.js';
/** @import { GoodTurn, Hello, Mistake, Review, Side } from '../net/messages.js' */
/** @import { GameContext } from '../screens/context.js' */
/** @import { CoachClient } from './client.js' */

/** @param {Mistake | GoodTurn} picked @param {number} index */
function labelsOf(picked, index) {
  const { turn } = picked;
  if (!('cost' in picked)) return { turn, badge: '★', kind: 'Best turn', cost: '' };
  return { turn, badge: String(index + 1), kind: severityOf(picked), cost: `−${picked.cost}` };
}

/** @param {ReviewState} state @param {Mistake | GoodTurn} picked @param {number} index */
function turnButton(state, picked, index) {
  const { turn, badge, kind, cost } = labelsOf(picked, index);
  const title = cost && `With average luck, this turn gives away ${cost.slice(1)} points of the graph`;
  return button(
    { 'data-kind': kind, 'aria-keyshortcuts': index + 1, title },
    () => state.pick(picked),
    span({ class: 'badge', 'aria-hidden': true }, badge),
    element('b', '', `Turn ${turn}`),
    span('kind', kind),
    span('cost', cost),
  );
}

/** @param {GameContext} context @param {CoachClient} coach */
export function addReview(context, coach) {
  const { game, replay, result } = context;
  const state = new ReviewState(context, coach);
  const leave = () => {
    state.close();
    result.open();
  };

  const [sides, graphSlot, summary, turns] = [div('sides'), div(''), element('p', 'summary muted'), div('turns')];
  const reason = element('p', { class: 'reason', role: 'status' });
  const [progress, error] = [div('progress'), element('p', { class: 'error', role: 'alert' })];
  const played = control({ label: 'As played', icon: 'play', key: 'Y' }, () => state.play('played'));
  const better = control({ label: 'Better turn', icon: 'play', key: 'B' }, () => state.play('better'));
  const playOn = playButton(() => replay.toggle());
  const goOn = control({ label: 'Go on from here', icon: 'next', key: 'O', classes: 'go-on' }, () => state.goOn());
  goOn.title = 'A new game against the computer, from the position on the board (O)';
  const retry = control({ label: 'Try again' }, () => state.open());
  const close = control({ label: 'Close the review', icon: 'close', classes: 'square' }, leave);
  const body = div('review-body', graphSlot, summary, turns, reason);
  const actions = div('actions', played, better, playOn.node, goOn);
  const header = element('header', '', element('h2', '', 'Review'), sides, close);
  const node = element(
    'section',
    { class: 'review', 'aria-label': 'Review' },
    header,
    progress,
    body,
    error,
    actions,
    retry,
  );

  const showProgress = display(progress, (/** @type {{ percent: number }} */ { percent }) => [
    element('p', 'waiting', 'The coach is going through your game'),
    div({ role: 'progressbar', 'aria-label': 'Review', 'aria-valuenow': percent }, meter(percent / 100)),
  ]);
  const showError = display(error, whyDeclined);
  const showReason = whenChanged((/** @type {string} */ words) => fill(reason, words));
  /** @type {ReturnType<typeof leadGraph> | undefined} */
  let graph;
  const showSide = whenChanged((/** @type {Review} */ review, /** @type {Side} */ side, /** @type {Hello} */ hello) => {
    const players = SIDES.map((each) => ({ side: each, name: playerName(hello, each) }));
    const upFirst = side === 'south' ? players : players.toReversed();
    graph = leadGraph(review.graph, upFirst, state.turns.map(labelsOf), (turn) => {
      const picked = state.turns.find((each) => each.turn === turn);
      return picked ? state.pick(picked) : state.seek(turn);
    });
    fill(graphSlot, graph.node);
    fill(summary, state.sideReview && describeSide(state.sideReview));
    fill(turns, ...state.turns.map((picked, index) => turnButton(state, picked, index)));
  });
  const showSides = whenChanged((/** @type {[Side, string][]} */ players) =>
    fill(sides, ...players.map(([side, name]) => button({ 'data-side': side }, () => state.showSide(side), name))),
  );

  /** @param {Review} review @param {Hello} hello */
  function showReview(review, hello) {
    const { picked, side, line, playback } = state;
    showSide(review, side, hello);
    [...turns.children].forEach((each, index) => (each.ariaPressed = String(state.turns[index].turn === picked?.turn)));
    for (const each of sides.querySelectorAll('button')) each.ariaPressed = String(each.dataset.side === side);

    const turn = picked?.turn ?? replay.turn;
    const names = SIDES.map((each) => playerName(hello, each));
    const lead = `${turn === replay.end ? 'At the end' : `Turn ${turn}`}: ${describeLead(leadAt(review.graph, turn), names)}`;
    const who = playerName(hello, side).replace(/^You/, 'you');
    const isMistake = picked && 'cost' in picked;
    graph?.update(turn, lead);
    showReason(isMistake ? describeMistake(picked, who) : picked ? describeGoodTurn(picked, who) : lead);

    show(played, picked);
    show(better, isMistake);
    show(playOn.node, !picked);
    playOn.update(replay.playing);
    [played, better].forEach((each) => enable(each, playback));
    enable(goOn, state.continuation && !state.isLeaving && (playback || !picked));
    better.classList.toggle('primary', line !== 'better');
    goOn.classList.toggle('primary', line === 'better' && state.continuation !== null);
  }

  function update() {
    const { hello, shown } = game;
    // A mission may be started again from another window.
    if (state.isOpen && !(shown?.outcome && replay.turn)) return state.close();
    state.followReplay();
    const { isOpen, review, declined, percent } = state;
    show(node, isOpen);
    document.body.classList.toggle('reviewing', isOpen);
    if (!isOpen || !hello) return;
    showProgress(!review && !declined && { percent });
    showError(declined);
    show(retry, !review && declined);
    [body, actions].forEach((each) => show(each, review));
    showSides(review && review.sides.length > 1 ? SIDES.map((side) => [side, playerName(hello, side)]) : []);
    if (review) showReview(review, hello);
  }

  /** @param {KeyboardEvent} event */
  function closeOnEscape(event) {
    if (event.key !== 'Escape' || !state.isOpen || document.querySelector('dialog[open]')) return;
    // Otherwise the game would open its options, and the browser would close the result again.
    event.stopPropagation();
    event.preventDefault();
    leave();
  }

  addEventListener('keydown', closeOnEscape, { capture: true });
  // The Back button may restore this page as it was left.
  addEventListener('pageshow', () => {
    state.isLeaving = false;
    update();
  });
  document.adoptedStyleSheets.push(styles);
  state.onChange = update;
  context.addPanel({ node, update });
  return {
    open() {
      state.open();
      close.focus();
    },
  };
}
