// The performance overlay: frame rate, ping and netcode corrections.
import { element, fill, show } from '../../../shared/dom.js';

const SAMPLE_MILLISECONDS = 500;

/** @type {(services: import('../state.js').Services) => import('../state.js').Widget} */
export function performanceStats({ controls }) {
  const node = element('dl', { class: 'performance-stats panel', 'aria-label': 'Performance stats', hidden: true });
  let sample = { since: 0, skippedFrames: 0, frames: 0, milliseconds: 0 };
  let isOpen = false;
  controls.onAction((action, down) => {
    if (action === 'readout' && down) isOpen = !isOpen;
  });

  /** @type {[string, string][]} */
  let lines = [];
  return {
    node,
    update({ now, net, renderWidth, skippedFrames, frameMilliseconds }) {
      sample.frames += 1;
      sample.milliseconds += frameMilliseconds;
      const sampled = now - sample.since >= SAMPLE_MILLISECONDS;
      if (sampled) {
        const drawn = sample.frames - (skippedFrames - sample.skippedFrames);
        lines = [
          ['Frame rate', `${Math.round((1000 * drawn) / (now - sample.since))} /s`],
          ['Frame time', `${(sample.milliseconds / sample.frames).toFixed(1)} ms`],
          ['Render width', `${renderWidth} px`],
          ['Snapshots', `${Math.round(net.snapshotsPerSecond)} /s`],
          ['Ping', `${Math.round(net.ping)} ms`],
          ['Stalls', `${net.stalls.count} in 10 s`],
          ['Sockets', net.hasSecondSocket ? '2' : '1'],
          ['Interpolation', `${Math.round(net.interpolationDelay)} ms`],
          ['Prediction errors', `${net.jumps.corrected} /min`],
          ['Interpolation resets', `${net.jumps.restarted} /min`],
          ['Forced view turns', `${net.jumps.repointed} /min`],
        ];
        sample = { since: now, skippedFrames, frames: 0, milliseconds: 0 };
      }
      if (isOpen && (sampled || node.hidden)) {
        fill(node, ...lines.flatMap(([name, value]) => [element('dt', '', name), element('dd', '', value)]));
      }
      show(node, isOpen);
    },
  };
}
