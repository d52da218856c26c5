// The shaders of units, buildings, scenery and particles.
import { BARREL, BODY, FLAG, GLOW, LEG, ROTOR, SHADE, TRIM, TURRET } from '../models/primitives.js';
import { attributes, constants, source } from './glsl.js';

const MODEL = ['vec3 point', 'vec3 facing', 'vec3 own', 'vec2 kind'];
/** A pose's row: three of its matrix, then its body colour and dullness, trim and flash, glow and wear, and joints. */
export const POSE_TEXELS = 7;

const VARYINGS = 'varying vec3 position; flat varying vec3 normal; flat varying vec4 paint;';
/** The paint's alpha is how emissive it is. */
const PAINTED = `void main() {
  fragColour = vec4(mix(lit(paint.rgb, position, normal), paint.rgb, paint.a), 1);
}`;

/** Soot covers more of a model as its wear rises. The blotches are fixed to the model, so they move with it. */
const WORN = `void main() {
  vec3 waves = sin(modelPoint * 13. + 1.7 * sin(modelPoint.yzx * 9. + 1.));
  float blotch = wear * 1.9 - abs(waves.x + waves.y + waves.z - 1.6);
  float soot = step(.01, wear) * (.42 * smoothEdge(0., blotch) + .42 * smoothEdge(.45, blotch));
  vec3 colour = mix(paint.rgb, vec3(.13, .11, .11), soot);
  fragColour = vec4(mix(lit(colour, position, normal), colour, paint.a), 1);
}`;

export const POSED = source(
  `${VARYINGS} varying vec3 modelPoint; flat varying float wear;`,
  `${attributes(...MODEL, 'float row')}
${constants({ BODY, SHADE, TRIM, GLOW, TURRET, BARREL, ROTOR, LEG, FLAG })}
uniform highp sampler2D poses;
vec4 pose(int texel) {
  return texelFetch(poses, ivec2(texel, row), 0);
}
void main() {
  int teamPaint = -int(kind.x), part = int(kind.y);
  vec4 body = pose(3), trim = pose(4), joints = pose(6);
  vec3 local = point, outward = facing;
  if (part == BARREL) local.x -= .13 * joints.z;
  if (part == LEG) local.x += sign(local.z) * joints.w * (.36 - local.y) * .6;
  if (part == FLAG) local.x += .04 * sin(joints.w + local.z * 11.);
  float angle = part == ROTOR ? joints.y : part == TURRET || part == BARREL ? joints.x : 0.;
  local.xz = rotated(local.xz, angle);
  outward.xz = rotated(outward.xz, angle);
  mat3x4 matrix = mat3x4(pose(0), pose(1), pose(2));
  position = vec4(local, 1) * matrix;
  normal = normalize(vec4(outward, 0) * matrix + 1e-6);
  vec3 colour = teamPaint == BODY ? body.rgb : teamPaint == SHADE ? body.rgb * .66 : teamPaint == TRIM ? trim.rgb : own;
  colour = mix(colour, vec3(dot(colour, vec3(.2, .3, .12))), body.a * .62);
  paint = teamPaint == GLOW ? vec4(pose(5).rgb * 1.15, 1) : mix(vec4(colour, .12), vec4(1), trim.a * .8);
  modelPoint = point;
  wear = pose(5).a;
  gl_Position = toClip * vec4(position, 1);
}`,
  WORN,
);

export const SCENERY = source(
  VARYINGS,
  `${attributes(...MODEL, 'vec4 plant', 'vec2 fire')}
void main() {
  float ground = heightAt(plant.xy), angle = plant.w * 44.;
  vec3 local = point * plant.z * smoothstep(0., .08, ground);
  local *= sqrt(1. - smoothstep(vec3(.3, .75, .3), vec3(1), fire.xxx + .25 * fire.x * plant.w));
  local.xz = rotated(local.xz, angle);
  position = local + vec3(plant.x, ground, plant.y);
  normal = facing;
  normal.xz = rotated(normal.xz, angle);
  float leaf = step(own.r + .05, own.g);
  paint = vec4(own * (.9 + .2 * fract(plant.w * 7.)) + leaf * pow(plant.w, 3.) * vec3(.2, .07, -.03), .15);
  paint.rgb = mix(paint.rgb, mix(vec3(.42, .3, .12), vec3(.17, .13, .13), smoothstep(.15, .5, fire.x)), smoothstep(0., .3, fire.x));
  float ember = fire.y * smoothstep(.3, 1., sin(dot(facing, vec3(37, 17, 53)) + point.y * 9. + angle + seconds * 2.));
  paint = mix(paint, vec4(.95, .33, .08, 1), .75 * ember);
  gl_Position = toClip * vec4(position, 1);
}`,
  PAINTED,
);

export const PARTICLES = source(
  VARYINGS,
  `${attributes(...MODEL, 'vec4 particle', 'vec4 streak', 'vec4 tint')}
void main() {
  vec3 local = point;
  normal = facing;
  local.xy = rotated(local.xy, tint.w);
  normal.xy = rotated(normal.xy, tint.w);
  position = particle.xyz + local * particle.w + streak.xyz * dot(local, normalize(streak.xyz + 1e-6));
  paint = vec4(tint.rgb, streak.w);
  gl_Position = toClip * vec4(position, 1);
}`,
  PAINTED,
);
