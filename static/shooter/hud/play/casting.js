// What the HUD says about casting: a hint while an ability is aimed, and the reason when it cannot be cast.
import { display, div, element, span } from '../../../shared/dom.js';
import { ABILITY_KEYS } from '../../input/actions.js';
import { icon } from '../icons.js';
import { spoken } from '../keys.js';
import { CastFeedback, whyUnavailable } from '../logic/cast-feedback.js';
import { abilitySpec, livingScene } from '../logic/facts.js';
import { castingHint } from '../logic/prompt.js';

/** @import { AbilitySpec } from '../../net/messages.js' */
/** @import { Phrase } from '../logic/phrase.js' */
/** @import { Part, Services, State } from '../state.js' */
/** @import { Notice } from './messages.js' */
/** @typedef {{ spec: AbilitySpec, hint: Phrase, warning: string | null }} AimHint */

/** @type {(services: Services, notice: Notice) => Part} */
export function casting({ controls, settings }, notice) {
  const { intent } = controls;
  const feedback = new CastFeedback();
  const node = div('aim-hint panel');
  const draw = display(node, (/** @type {AimHint} */ { spec, hint, warning }) => [
    icon(spec.ability),
    div(
      '',
      element('b', '', spec.name),
      span('mouse-only', `: ${spec.summary}`),
      warning ? div('warning', warning) : div('muted', spoken(hint, settings)),
    ),
  ]);

  /** @type {State | undefined} */
  let latest;
  controls.onAction((action, down) => {
    const scene = latest?.scene;
    const slot = scene?.view.kit.find(({ key }) => key === ABILITY_KEYS[action]);
    if (!latest || !scene || !slot || scene.view.link.control === 'dead') return;
    const reason = down && whyUnavailable(scene, slot);
    if (reason) notice.refuse(reason);
    if (!down && intent.presses.cast === slot.key) feedback.onCast(latest, slot);
  });

  return {
    node,
    update(state) {
      latest = state;
      const failure = feedback.failure(state);
      if (failure) notice.refuse(failure);
      const warning = feedback.aimWarning(state, intent.aim);
      const aimed = livingScene(state)?.view.kit.find(({ key, ready }) => ready && key === intent.aim);
      const spec = aimed && abilitySpec(state.rules, aimed.ability);
      draw(spec && { spec, hint: castingHint(spec, state), warning });
    },
  };
}
