// A close-up of the last spray at the spray wall, over the gun's recoil pattern.
import { display, div, element, show, span } from '../../../shared/dom.js';
import { weaponSpec } from '../../net/units.js';
import { pluralise } from '../logic/text.js';
import { SprayRecorder, averageMiss } from './spray.js';

/** @import { Widget } from '../state.js' */
/** @import { Offset, Spray } from './spray.js' */

const SHOWN_MILLISECONDS = 8000;
/** In the canvas's own pixels. */
const SIZE = 320;
const MARGIN = 22;
/** In metres: a head, a torso, and a whole body's width. */
const RINGS = [0.125, 0.3, 0.45];
const COLOURS = { ring: '#f3efe640', pattern: '#a9b3bd', first: '#3fe0c5', shot: '#ffc857' };

/** @type {(context: CanvasRenderingContext2D, shots: Offset[], pattern: Offset[]) => void} */
function plot(context, shots, pattern) {
  const outer = Math.max(...RINGS);
  const all = [...shots, ...pattern];
  const top = Math.max(outer, ...all.map(({ up }) => up));
  const bottom = Math.min(-outer, ...all.map(({ up }) => up));
  const halfWidth = Math.max(...all.map(({ right }) => Math.abs(right)));
  const scale = (SIZE - 2 * MARGIN) / Math.max(top - bottom, 2 * halfWidth);
  /** @type {(offset: Offset) => [number, number]} */
  const at = ({ right, up }) => [SIZE / 2 + right * scale, SIZE / 2 - (up - (top + bottom) / 2) * scale];
  /** @type {(offset: Offset, radius: number) => void} */
  const circle = (offset, radius) => {
    context.beginPath();
    context.arc(...at(offset), radius, 0, 2 * Math.PI);
  };

  context.clearRect(0, 0, SIZE, SIZE);
  Object.assign(context, { lineWidth: 2, strokeStyle: COLOURS.ring });
  for (const radius of RINGS) {
    circle({ right: 0, up: 0 }, radius * scale);
    context.stroke();
  }
  context.beginPath();
  for (const offset of pattern) context.lineTo(...at(offset));
  Object.assign(context, { strokeStyle: COLOURS.pattern }).stroke();
  for (const [index, shot] of [...shots.entries()].reverse()) {
    circle(shot, 6);
    Object.assign(context, { fillStyle: index === 0 ? COLOURS.first : COLOURS.shot }).fill();
  }
}

const centimetres = (/** @type {number} */ metres) => `${Math.round(metres * 100)} cm`;

/** @returns {Widget} */
export function sprayCard() {
  const recorder = new SprayRecorder();
  const canvas = element('canvas', { width: SIZE, height: SIZE, role: 'img', 'aria-label': 'Your last spray' });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  const words = div('words');
  const node = div({ class: 'spray-card panel', hidden: true }, canvas, words);
  const draw = display(words, (/** @type {Spray & { name: string, topDown: boolean }} */ spray) => {
    const { name, metres, shots, topDown } = spray;
    // With no pitch there is no pattern: the server scatters the shots instead.
    const pattern = topDown ? [] : spray.pattern;
    plot(context, shots, pattern);
    /** @type {(label: string, offsets: Offset[]) => HTMLElement | false} */
    const miss = (label, offsets) =>
      offsets.length > 1 && div('line', span('muted', label), element('b', '', centimetres(averageMiss(offsets))));
    return [
      span('label', `${name} · ${pluralise(shots.length, 'shot')} · ${Math.round(metres)} m`),
      miss('Average miss', shots),
      miss('With no control', pattern.slice(0, shots.length)),
      span(
        'advice muted',
        topDown ? 'From above, a long burst scatters. Fire short ones.' : 'The line is the recoil. Pull against it.',
      ),
    ];
  });
  /** @type {Spray | null} */
  let drawn = null;
  let drawnInRound = 0;
  return {
    node,
    update({ scene, board, rules, topDown, now }) {
      if (scene) recorder.update(scene);
      const { spray, sprayedAt } = recorder;
      if (spray && spray !== drawn) {
        [drawn, drawnInRound] = [spray, board.round.number];
        draw({ ...spray, name: weaponSpec(rules, spray.weapon).name, topDown });
      }
      // Starting a drill or the lesson starts a new round.
      show(node, now - sprayedAt < SHOWN_MILLISECONDS && drawnInRound === board.round.number);
    },
  };
}
