// A drill's countdown and its result. The result's score is saved here, if it is a personal best.
import { display, div, element, span } from '../../../shared/dom.js';
import { renderRichText } from '../key-caps.js';
import { wholeSeconds } from '../logic/match-info.js';
import { key, richText } from '../logic/text.js';
import { headline } from '../play/banner.js';
import { DRILLS, percent } from './wording.js';

/** @import { DrillStatus } from '../../net/messages.js' */
/** @import { Services, Widget } from '../state.js' */
/** @import { PersonalBests } from './personal-bests.js' */
/** @typedef {{ drill: DrillStatus, previousBest: number }} Result */

const RESULT_MILLISECONDS = 9000;

/** @type {(result: Result, services: Services) => HTMLElement} */
function resultCard({ drill: { kind, score, kills, headshots, shots, hits }, previousBest }, { settings }) {
  const isBest = score > previousBest;
  const lead = isBest ? 'New personal best' : `Best ${previousBest}`;
  const node = headline({
    note: previousBest || isBest ? `${DRILLS[kind].name} · ${lead}` : DRILLS[kind].name,
    title: String(score),
    detail: isBest && previousBest ? `Up from ${previousBest}` : '',
    tone: isBest ? 'friend' : 'plain',
  });
  const figures = { Kills: kills, Accuracy: percent(hits, shots), Headshots: percent(headshots, kills) };
  node.append(
    div(
      'figures',
      ...Object.entries(figures).map(([name, value]) => div('', element('b', '', value), span('label', name))),
    ),
    div('again mouse-only', renderRichText(richText`${key('ready')} to go again`, settings)),
  );
  return node;
}

/** @type {(services: Services, bests: PersonalBests) => Widget} */
export function drillBanner(services, bests) {
  const { sounds } = services;
  const node = div({ class: 'banner drill-banner', role: 'status' });
  const draw = display(node, (/** @type {Result | { count: number, kind: DrillStatus['kind'] }} */ model) => {
    if ('drill' in model) return [resultCard(model, services)];
    const { name, summary } = DRILLS[model.kind];
    sounds.cue('count');
    return [headline({ note: name, title: String(model.count), detail: summary, tone: 'plain' })];
  });
  /** @type {DrillStatus['stage'] | undefined} */
  let lastStage;
  /** @type {Result | null} */
  let result = null;
  let finishedAt = 0;

  /** @param {DrillStatus} drill @param {number} now */
  function finish(drill, now) {
    const previousBest = bests.of(drill.kind);
    bests.record(drill.kind, drill.score);
    // A page that opens after the drill has ended shows no result.
    if (!lastStage) return;
    [result, finishedAt] = [{ drill, previousBest }, now];
    sounds.cue(drill.score > previousBest ? 'victory' : 'win');
  }

  return {
    node,
    update({ practice, board, rules, now }) {
      const drill = practice?.drill;
      if (drill?.stage !== lastStage) {
        result = null;
        if (drill?.stage === 'running') sounds.cue('start');
        if (drill?.stage === 'finished') finish(drill, now);
        lastStage = drill?.stage;
      }
      if (drill?.stage !== 'countdown') return draw(now - finishedAt < RESULT_MILLISECONDS && result);
      // The status comes just before the first snapshot that has the drill's clock.
      const count = wholeSeconds(rules, board.round.clock);
      draw(count > 0 && count <= wholeSeconds(rules, board.round.phase_ticks) && { count, kind: drill.kind });
    },
  };
}
