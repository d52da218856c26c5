// The GLSL that all the shaders share: the per-frame uniforms, heightmap sampling and lighting.

/** By texture unit. */
export const SAMPLERS = ['heightmap', 'shadows', 'poses', 'atlas'];

const COMMON = `#version 300 es
precision highp float;
precision highp int;
layout(std140) uniform Frame {
  mat4 toClip, toSun;
  vec3 eye; float seconds;
  vec3 sun; float shadowTexel;
  vec4 bounds;
  vec2 viewport; float detail, margin;
  float grid, sunReach;
};
const float ROOT3 = 1.7320508;
vec2 rotated(vec2 point, float angle) {
  float c = cos(angle), s = sin(angle);
  return vec2(point.x * c - point.y * s, point.x * s + point.y * c);
}
`;

/** `heightAt` must match `Terrain.heightAt`. */
const VERTEX = `
uniform highp sampler2D heightmap;
float sampleAt(ivec2 point) {
  ivec2 texel = ivec2(point.x + (point.y >> 1), point.y) + int(margin);
  return texelFetch(heightmap, clamp(texel, ivec2(0), textureSize(heightmap, 0) - 1), 0).x;
}
float heightAt(vec2 position) {
  vec2 lattice = vec2(position.x - position.y / ROOT3, position.y * 2. / ROOT3) * detail, part = fract(lattice);
  ivec2 point = ivec2(floor(lattice));
  float beyond = part.x + part.y - 1.;
  vec2 weights = beyond < 0. ? part : 1. - part.yx;
  return sampleAt(point + ivec2(1, 0)) * weights.x + sampleAt(point + ivec2(0, 1)) * weights.y
    + sampleAt(point + (beyond < 0. ? 0 : 1)) * abs(beyond);
}
`;

const FRAGMENT = `
uniform highp sampler2DShadow shadows;
out vec4 fragColour;
float sunVisibility(vec3 position, vec3 normal) {
  vec3 at = (toSun * vec4(position + normal * shadowTexel * sunReach * 3.5, 1)).xyz * .5 + .5;
  at.z -= shadowTexel * .5;
  vec3 a = vec3(.9, .4, 0) * shadowTexel, b = vec3(-a.y, a.x, 0);
  float open = texture(shadows, at + a) + texture(shadows, at - a) + texture(shadows, at + b) + texture(shadows, at - b);
  vec2 fromMiddle = abs(at.xy - .5);
  return max(open / 4., smoothstep(.46, .5, max(fromMiddle.x, fromMiddle.y)));
}
vec3 lit(vec3 colour, vec3 position, vec3 normal) {
  vec3 sky = mix(vec3(.42, .38, .42), vec3(.54, .6, .76), normal.y * .5 + .5);
  return colour * (sky + vec3(.8, .66, .38) * max(0., dot(normal, sun)) * sunVisibility(position, normal));
}
vec3 faceNormal(vec3 position) {
  return normalize(cross(dFdx(position), dFdy(position)));
}
float smoothEdge(float edge, float value) {
  return clamp((value - edge) / max(fwidth(value), 1e-5) + .5, 0., 1.);
}
float hexDistance(vec2 offset) {
  offset = abs(offset);
  return max(offset.y, dot(offset, vec2(ROOT3, 1) / 2.));
}
float gridLine(vec2 position) {
  vec2 cell = vec2(3, ROOT3);
  float edge = ROOT3 / 2. - min(hexDistance(mod(position, cell) - cell / 2.), hexDistance(mod(position + cell / 2., cell) - cell / 2.));
  float blur = length(fwidth(position)) * .6;
  return grid * (1. - smoothstep(0., .012 + blur, edge)) * min(1., .05 / blur);
}
`;

/**
 * @param {string} varyings Declarations, each starting with 'varying' or 'flat varying'.
 * @param {string} vertex @param {string} fragment
 */
export function source(varyings, vertex, fragment) {
  return {
    vertex: COMMON + VERTEX + varyings.replaceAll('varying', 'out') + vertex,
    fragment: COMMON + FRAGMENT + varyings.replaceAll('varying', 'in') + fragment,
  };
}

/** The same shapes, for depth alone. @param {{ vertex: string }} source */
export function depthOnly({ vertex }) {
  return { vertex: vertex.replace('toClip *', 'toSun *'), fragment: '#version 300 es\nvoid main() {}' };
}

/** Declares attributes in order. @param {string[]} declarations */
export function attributes(...declarations) {
  return declarations.map((declaration, location) => `layout(location = ${location}) in ${declaration};`).join('\n');
}

/** Declares a table's entries as constants. @param {Record<string, number>} table */
export function constants(table) {
  return Object.entries(table)
    .map(([name, value]) => `const int ${name} = ${value};`)
    .join('\n');
}
