// The shaders of ground decals and screen-space sprites. All output premultiplied alpha.
import { PATCH, RIBBON } from '../decals.js';
import { ATLAS_COLUMNS, ATLAS_ROWS, SHAPES } from './atlas.js';
import { attributes, constants, source } from './glsl.js';

const VARYINGS = 'varying vec3 position; varying vec2 local; flat varying vec4 paint; flat varying int style, edges;';
/** A depth bias: moving a vertex towards the eye keeps it at the same pixel, and in front of the ground. */
const PLACE_ON_GROUND = `
void placeOnGround(vec2 at) {
  position = vec3(at.x, max(0., heightAt(at)), at.y);
  gl_Position = toClip * vec4(position + normalize(eye - position) * .22, 1);
}`;
const ON_LAND = `
vec4 onLand(vec3 colour, float opacity) {
  return vec4(lit(colour, position + vec3(0, .04, 0), normalize(faceNormal(position) + vec3(0, 1, 0))), 1) * opacity * smoothstep(0., .05, position.y);
}`;

export const RIBBONS = source(
  VARYINGS,
  `${attributes('vec2 corner', 'vec4 start', 'vec4 finish', 'vec4 tint')}${PLACE_ON_GROUND}
void main() {
  vec2 early = mix(start.xy, start.zw, corner.x), late = mix(start.zw, finish.xy, corner.x), direction = normalize(late - early);
  local = corner;
  paint = tint;
  style = int(finish.w);
  placeOnGround(mix(early, late, corner.x) + vec2(-direction.y, direction.x) * corner.y * finish.z);
}`,
  `${constants(RIBBON)}${ON_LAND}
void main() {
  float aside = abs(local.y);
  float dash = (1. - smoothEdge(.09, aside)) * (1. - smoothEdge(.24, abs(fract(local.x * 3.) - .5)));
  float treads = smoothEdge(.55, aside) * (.7 + .3 * smoothEdge(.25, abs(fract(local.x * 12.) - .5)));
  float head = 1. - smoothEdge(0., aside - min(1., 1.25 * (1. - local.x)) * (local.x < .2 ? .36 : 1.));
  vec4 ground = onLand(mix(paint.rgb, vec3(.96, .92, .78), style == DASHED ? dash : 0.), style == TREADS ? treads : 1.);
  fragColour = paint.a * (style < LINE ? ground : vec4(paint.rgb, 1) * (style == ARROW ? head : 1.));
}`,
);

export const PATCHES = source(
  VARYINGS,
  `${attributes('vec2 corner', 'vec4 shape', 'vec4 tint', 'float bits')}${PLACE_ON_GROUND}
void main() {
  local = corner;
  paint = tint;
  style = int(shape.w);
  edges = int(bits);
  placeOnGround(shape.xy + corner * shape.z);
}`,
  `${constants(PATCH)}${ON_LAND}
void main() {
  if (position.x < bounds.x || position.z < bounds.y || position.x > bounds.z || position.z > bounds.w) discard;
  float rim = 0., radius = length(local), cover;
  vec2 direction = vec2(-ROOT3, -1) / 2.;
  for (int edge = 0; edge < 6; edge++) {
    rim = max(rim, dot(local, direction) * float(edges >> edge & 1));
    direction = mat2(1, ROOT3, -ROOT3, 1) * direction / 2.;
  }
  if (style == PAD) {
    float kerb = smoothEdge(.64, rim) - smoothEdge(.73, rim);
    fragColour = onLand(mix(vec3(.68, .66, .63), paint.rgb, kerb), 1. - smoothEdge(.8, rim));
    return;
  }
  if (style == BURN) {
    float ragged = radius * (1.08 + .07 * sin(atan(local.y, local.x) * 7. + position.x * 5.));
    fragColour = onLand(paint.rgb * (.9 + smoothEdge(.4, ragged)), paint.a * (1. - .4 * smoothEdge(.55, ragged) - .6 * smoothEdge(.74, ragged)));
    return;
  }
  if (style >= ASH) {
    vec2 at = position.xz + .22 * sin(position.zx * 5.3) + .09 * sin(position.zx * 12.1);
    float mottle = sin(at.x * 6.1) * sin(at.y * 5.3) + .5 * sin(at.x * 3.1 + at.y * 4.3);
    if (style == ASH) {
      vec3 ash = paint.rgb * (.72 + .28 * smoothEdge(-.45, mottle) + .45 * smoothEdge(.75, mottle));
      float ragged = hexDistance(local) + .035 * mottle;
      fragColour = onLand(ash, paint.a * (.93 - .45 * smoothEdge(.68, ragged) - .48 * smoothEdge(.76, ragged)));
      return;
    }
    float flicker = .88 + .08 * sin(seconds * 6. + at.x * 2.) + .04 * sin(seconds * 13. + at.y * 3.);
    float coals = (1. - smoothEdge(.16, abs(mottle))) * .7 * (1. - smoothstep(.25, .48, radius));
    // With no alpha, it adds its light to the ground.
    fragColour = vec4(paint.rgb * vec3(1, .7, .4), 0) * paint.a * flicker * (.5 * (1. - smoothstep(.1, .85, radius)) + coals);
    return;
  }
  float outline = smoothEdge(.785, rim);
  if (style == REGION) cover = max(outline, .3 + .25 * smoothEdge(.84, hexDistance(local)) + .3 * smoothstep(.5, .8, rim));
  else if (style == HATCHED) cover = max(.9 * outline, .14 + .3 * smoothEdge(.33, abs(fract((position.x + position.z) * 1.7) - .5)));
  else if (style == OUTLINE) cover = max(outline, .14);
  else if (style == SIGHT) cover = max(smoothEdge(.72, rim), .42);
  else {
    float reach = style == RING ? radius : (abs(local.x) + abs(local.y)) * .9;
    cover = max(smoothEdge(.69, reach) * .95, .2 * float(edges)) * (1. - smoothEdge(.77, reach));
  }
  fragColour = vec4(paint.rgb, 1) * cover * paint.a;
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
  fragColour = paint * texture(atlas, spot, -.6).a;
}`,
);
