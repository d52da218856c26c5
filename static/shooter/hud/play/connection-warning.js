// A small warning by the minimap while the connection stalls or is slow.
import { display, div } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { connectionProblem } from '../logic/connection-quality.js';

/** @import { ConnectionProblem } from '../logic/connection-quality.js' */

const LABELS = { unstable: 'Poor connection', slow: 'High ping' };

/** @type {() => import('../state.js').Widget} */
export function connectionWarning() {
  const node = div('connection-warning');
  const draw = display(node, (/** @type {keyof typeof LABELS} */ problem) => [icon('signal'), LABELS[problem]]);
  /** @type {ConnectionProblem} */
  let problem = null;
  return {
    node,
    update({ net, scene, connection }) {
      problem = scene && connection === 'open' ? connectionProblem(net, problem) : null;
      draw(problem);
    },
  };
}
