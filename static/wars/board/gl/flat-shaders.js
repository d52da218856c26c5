// What is draped on the ground, and the sprites in front of everything. All give premultiplied colour.
import { SHAPES } from '../badges.js';
import { PATCH, RIBBON } from '../decals.js';
import { ATLAS_COLUMNS, ATLAS_ROWS } from './atlas.js';
import { attributes, constants, source } from './glsl.js';

const VARYINGS = 'varying vec3 place; varying vec2 local; flat varying vec4 paint; flat varying int style, edges;';
/** Sliding towards the eye moves nothing on screen, and keeps the ground from showing through. */
const DRAPE = `
void drape(vec2 at) {
  place = vec3(at.x, max(0., heightAt(at)), at.y);
  gl_Position = toClip * vec4(place + normalize(eye - place) * .22, 1);
}`;
const ON_LAND = `
vec4 onLand(vec3 colour, float opacity) {
  return vec4(lit(colour, place + vec3(0, .04, 0), normalize(facet(place) + vec3(0, 1, 0))), 1) * opacity * smoothstep(0., .05, place.y);
}`;

export const RIBBONS = source(
  VARYINGS,
  `${attributes('vec2 corner', 'vec4 start', 'vec4 finish', 'vec4 tint')}${DRAPE}
void main() {
  vec2 early = mix(start.xy, start.zw, corner.x), late = mix(start.zw, finish.xy, corner.x), way = normalize(late - early);
  local = corner;
  paint = tint;
  style = int(finish.w);
  drape(mix(early, late, corner.x) + vec2(-way.y, way.x) * corner.y * finish.z);
}`,
  `${constants(RIBBON)}${ON_LAND}
void main() {
  float aside = abs(local.y);
  float dash = (1. - above(.09, aside)) * (1. - above(.24, abs(fract(local.x * 3.) - .5)));
  float treads = above(.55, aside) * (.7 + .3 * above(.25, abs(fract(local.x * 12.) - .5)));
  float head = 1. - above(0., aside - min(1., 1.25 * (1. - local.x)) * (local.x < .2 ? .36 : 1.));
  vec4 ground = onLand(mix(paint.rgb, vec3(.96, .92, .78), style == DASHED ? dash : 0.), style == TREADS ? treads : 1.);
  pixel = paint.a * (style < LINE ? ground : vec4(paint.rgb, 1) * (style == ARROW ? head : 1.));
}`,
);

export const PATCHES = source(
  VARYINGS,
  `${attributes('vec2 corner', 'vec4 shape', 'vec4 tint', 'float bits')}${DRAPE}
void main() {
  local = corner;
  paint = tint;
  style = int(shape.w);
  edges = int(bits);
  drape(shape.xy + corner * shape.z);
}`,
  `${constants(PATCH)}${ON_LAND}
void main() {
  if (place.x < bounds.x || place.z < bounds.y || place.x > bounds.z || place.z > bounds.w) discard;
  float rim = 0., radius = length(local), cover;
  vec2 way = vec2(-ROOT3, -1) / 2.;
  for (int edge = 0; edge < 6; edge++) {
    rim = max(rim, dot(local, way) * float(edges >> edge & 1));
    way = mat2(1, ROOT3, -ROOT3, 1) * way / 2.;
  }
  if (style == PAD) {
    float kerb = above(.64, rim) - above(.73, rim);
    pixel = onLand(mix(vec3(.68, .66, .63), paint.rgb, kerb), 1. - above(.8, rim));
    return;
  }
  if (style == BURN) {
    float ragged = radius * (1.08 + .07 * sin(atan(local.y, local.x) * 7. + place.x * 5.));
    pixel = onLand(paint.rgb * (.9 + above(.4, ragged)), paint.a * (1. - .4 * above(.55, ragged) - .6 * above(.74, ragged)));
    return;
  }
  float outline = above(.785, rim);
  if (style == REGION) cover = max(outline, .3 + .25 * above(.84, hexReach(local)) + .3 * smoothstep(.5, .8, rim));
  else if (style == HATCHED) cover = max(.9 * outline, .14 + .3 * above(.33, abs(fract((place.x + place.z) * 1.7) - .5)));
  else if (style == OUTLINE) cover = max(outline, .14);
  else if (style == SIGHT) cover = max(above(.72, rim), .42);
  else {
    float reach = style == RING ? radius : (abs(local.x) + abs(local.y)) * .9;
    cover = max(above(.69, reach) * .95, .2 * float(edges)) * (1. - above(.77, reach));
  }
  pixel = vec4(paint.rgb, 1) * cover * paint.a;
}`,
);

export const SPRITES = source(
  'varying vec2 spot; flat varying vec4 paint;',
  `${attributes('vec2 corner', 'vec4 box', 'vec4 tint', 'float cell')}
void main() {
  vec2 cells = vec2(${ATLAS_COLUMNS}, ${ATLAS_ROWS});
  spot = (vec2(mod(cell, cells.x), floor(cell / cells.x)) + .5 + (cell == ${SHAPES.square}. ? vec2(0) : corner)) / cells;
  paint = vec4(tint.rgb, cell == ${SHAPES.halo}. ? 0. : 1.) * tint.a;
  gl_Position = vec4(((box.xy + corner * box.zw) / viewport * 2. - 1.) * vec2(1, -1), 0, 1);
}`,
  `uniform sampler2D atlas;
void main() {
  pixel = paint * texture(atlas, spot, -.6).a;
}`,
);
