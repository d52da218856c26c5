// The shaders of the ground, the water, the map's side wall and the table beneath it.
import { TABLE_TOP, TRAY_TOP } from '../models/buildings.js';
import { attributes, source } from './glsl.js';

/** These vertices have no attributes: `gl_VertexID` is the index of a heightmap sample. */
const SAMPLE = `
  int across = textureSize(heightmap, 0).x;
  ivec2 texel = ivec2(gl_VertexID % across, gl_VertexID / across), point = texel - int(margin);
  vec4 measured = texelFetch(heightmap, texel, 0);
  position = vec3((float(point.x) + float(point.y & 1) / 2.) / detail, measured.x, float(point.y) * ROOT3 / 2. / detail);
`;

export const GROUND = source(
  'varying vec3 position, cover; flat varying float grain;',
  `void main() {
  ${SAMPLE}
  cover = measured.yzw;
  grain = fract(sin(dot(position.xz, vec2(12.99, 78.23))) * 4375.85) - .5;
  gl_Position = toClip * vec4(position, 1);
}`,
  `void main() {
  vec3 normal = faceNormal(position);
  float height = position.y;
  vec3 colour = mix(vec3(.68, .77, .35), vec3(.43, .66, .3), smoothstep(-.28, .22, cover.y));
  colour = mix(colour, vec3(.27, .5, .27), smoothstep(.25, .8, cover.y));
  colour = mix(colour, vec3(.62, .5, .34), (1. - smoothstep(.62, .8, normal.y)) * .8);
  vec3 sand = mix(vec3(.76, .66, .48), vec3(.93, .83, .6), smoothstep(.02, .14, height));
  float beach = max(cover.x, 1. - height * 4.);
  colour *= 1. - .1 * smoothstep(.3, .5, beach);
  colour = mix(colour, sand, smoothEdge(.5, beach));
  vec3 rock = mix(vec3(.57, .52, .46), vec3(.52, .53, .6), smoothstep(.7, 1.5, height));
  colour = mix(colour, rock * (1. + grain * .14), smoothEdge(.42, cover.z + grain * .25));
  colour = mix(colour, vec3(.9, .93, 1), smoothEdge(2.33, cover.z + height * .5 + grain * .3));
  colour *= (1. + grain * .035) * (1. - .24 * gridLine(position.xz));
  fragColour = vec4(lit(colour, position, normal), 1);
}`,
);

export const WATER = source(
  'varying vec3 position; varying float depth;',
  `void main() {
  ${SAMPLE}
  depth = -position.y;
  position.y = 0.;
  gl_Position = toClip * vec4(position, 1);
}`,
  `void main() {
  vec2 at = position.xz;
  vec2 bent = at + .3 * sin(at.yx * vec2(1.7, 2.1) + seconds * vec2(.6, .5));
  float swell = sin(bent.x * 3.1 + bent.y * 1.3 + seconds * .9) + sin(bent.y * 4.7 - bent.x * 1.1 - seconds * 1.1);
  vec3 colour = mix(vec3(.45, .86, .8), vec3(.13, .66, .78), smoothstep(.02, .27, depth));
  colour = mix(colour, vec3(.08, .42, .68), smoothstep(.24, .68, depth + swell * .015));
  colour += .016 * swell + .1 * gridLine(at);
  float glint = swell + sin(bent.y * 13. + bent.x * 3. + seconds * 1.4) * .6;
  colour = lit(colour + .2 * smoothEdge(2.33, glint), position, vec3(0, 1, 0));
  float lapping = .05 + .016 * sin(seconds * 1.3 + bent.x + bent.y) + .006 * swell;
  float breaker = sin(depth * 34. + seconds * 1.7 + swell * .5) - smoothstep(.08, .33, depth) * .5;
  float surf = max(1. - smoothEdge(lapping, depth), .6 * smoothEdge(.62, breaker));
  colour += vec3(.16, .2, .18) * exp(-14. * max(depth, 0.));
  fragColour = vec4(mix(colour, vec3(.97, 1, 1), surf), 1);
}`,
);

export const WALL = source(
  'varying vec3 position, normal; varying float ground;',
  `${attributes('vec4 corner')}
void main() {
  ground = heightAt(corner.xy);
  position = vec3(corner.x, mix(${TRAY_TOP}, max(ground, 0.), corner.z), corner.y);
  normal = vec3(cos(corner.w), 0, sin(corner.w));
  gl_Position = toClip * vec4(position, 1);
}`,
  `void main() {
  float under = ground - position.y;
  float layer = position.y + .05 * sin(position.x * 2.3 + position.z * 1.7) + .03 * sin(position.x * 5.1 - position.z * 4.3);
  vec3 colour = mix(vec3(.5, .46, .47), vec3(.76, .58, .4), smoothEdge(-.5, layer));
  colour = mix(colour, vec3(.66, .46, .31), smoothEdge(-.24, layer));
  colour = mix(colour, vec3(.52, .36, .25), smoothEdge(.1, layer));
  colour = mix(colour, mix(vec3(.86, .76, .54), vec3(.38, .55, .24), smoothstep(.36, .5, ground)), 1. - smoothEdge(.09, under));
  vec3 sea = mix(vec3(.06, .33, .6), vec3(.2, .72, .84), smoothstep(-.6, 0., position.y));
  colour = lit(colour * (.95 + .25 * smoothstep(${TRAY_TOP}, -.3, position.y)), position, normal);
  fragColour = vec4(mix(sea + .4 * smoothEdge(-.025, position.y), colour, smoothEdge(0., under)), 1);
}`,
);

/** One triangle covers the canvas behind everything, and each pixel finds its own point on the table. */
export const TABLE = source(
  'varying vec4 ray; varying vec2 screen;',
  `void main() {
  screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4. - 1.;
  ray = inverse(toClip) * vec4(screen, -1, 1);
  gl_Position = vec4(screen, .99999, 1);
}`,
  `void main() {
  vec3 direction = ray.xyz / ray.w - eye;
  vec2 at = eye.xz + direction.xz * (${TABLE_TOP} - eye.y) / min(direction.y, -1e-4);
  vec2 middle = (bounds.xy + bounds.zw) / 2., reach = bounds.zw - middle;
  float lamp = exp(-.5 * pow(length((at - middle) / (reach + 4.)), 2.));
  float outside = length(max(abs(at + sun.xz * .9 - middle) - reach, 0.));
  vec3 colour = mix(vec3(.05, .08, .125), vec3(.2, .31, .4), lamp) * (.45 + .55 * smoothstep(0., 2.4, outside));
  float dither = fract(dot(gl_FragCoord.xy, vec2(.7549, .5698))) / 255.;
  fragColour = vec4(colour * (1. - .1 * dot(screen, screen)) + dither, 1);
}`,
);
