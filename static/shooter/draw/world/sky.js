// The sky is one panel, wrapped round the eye as a cylinder.
import { mix } from '../colour.js';
import { MOST_LAYERS } from '../viewport.js';
import { ColumnBrush } from './panel.js';
/** @import { Camera } from '../surface.js' */
/** @import { Viewport } from '../viewport.js' */
/** @import { Air } from './air.js' */
/** @import { Panel } from './panel.js' */

/** The slope from the eye to the panel's top edge. Above that its top row is repeated. */
const TOP_SLOPE = 0.8;
const brush = new ColumnBrush();

/** @param {Viewport} viewport @param {Camera} camera @param {Air} air @param {Panel} panorama */
export function drawSky(viewport, camera, air, panorama) {
  const { words, width, layers, tops } = viewport;
  const level = panorama.levels[0];
  brush.red = brush.green = brush.blue = (256 * (1 - air.darkness)) | 0;
  brush.haze = mix(air.colour, 0, brush.red);
  for (let x = 0; x < width; x++) {
    const skyline = Math.ceil(layers[x] > 0 ? tops[x * MOST_LAYERS + layers[x] - 1] : camera.horizon) | 0;
    const rows = Math.min(skyline, viewport.cloudTops[x]);
    if (rows <= 0) continue;
    const lean = (x + 0.5 - width / 2) / camera.focal;
    const turns = (camera.yaw + Math.atan(lean)) / (2 * Math.PI);
    const step = (level.rows * 0x10000) / (TOP_SLOPE * camera.focal * Math.sqrt(1 + lean * lean));
    brush.aim(level, ((turns - Math.floor(turns)) * level.columns * 256) | 0);
    brush.step = step | 0;
    brush.start = (level.rows * 0x10000 - (camera.horizon - 0.5) * step) | 0;
    brush.draw(words, x, rows * width + x, width, level);
  }
}
