// A thin wrapper of WebGL2: programs, textures, and batches that are each one draw call.

/** @typedef {{ vertex: string, fragment: string }} Source */

export class Device {
  drawCalls = 0;
  triangles = 0;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
  }

  /** @param {Source} source @param {string[]} samplers By texture unit. */
  program({ vertex, fragment }, samplers) {
    const { gl } = this;
    const program = gl.createProgram();
    const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((type, index) => {
      const shader = /** @type {WebGLShader} */ (gl.createShader(type));
      gl.shaderSource(shader, [vertex, fragment][index]);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return shader;
    });
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error(
        [...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)].join('\n'),
      );
    }
    gl.useProgram(program);
    samplers.forEach((name, unit) => gl.uniform1i(gl.getUniformLocation(program, name), unit));
    return program;
  }

  /** It stays bound to its unit for good. @param {number} unit @param {number} filter */
  texture(unit, filter) {
    const { gl } = this;
    const texture = gl.createTexture();
    this.select(unit).bindTexture(gl.TEXTURE_2D, texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter === gl.NEAREST ? filter : gl.LINEAR);
    for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, wrap, gl.CLAMP_TO_EDGE);
    return texture;
  }

  /** @param {number} unit */
  select(unit) {
    this.gl.activeTexture(this.gl.TEXTURE0 + unit);
    return this.gl;
  }

  /** Four floats a texel. @param {number} unit @param {number} width @param {Float32Array} floats */
  fillTexture(unit, width, floats) {
    const gl = this.select(unit);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, width, floats.length / 4 / width, 0, gl.RGBA, gl.FLOAT, floats);
  }
}

/** Triangles: plain, indexed or instanced. Attributes are numbered in order, a vertex's before an instance's. */
export class Batch {
  #device;
  #array;
  #streams;
  /** @type {WebGLBuffer | null} */
  #indices = null;
  #indexCount = 0;

  /** @param {Device} device @param {number[]} vertexSizes @param {number[]} [instanceSizes] */
  constructor(device, vertexSizes, instanceSizes = []) {
    const { gl } = device;
    this.#device = device;
    this.#array = gl.createVertexArray();
    gl.bindVertexArray(this.#array);
    let location = 0;
    this.#streams = [vertexSizes, instanceSizes].map((sizes, divisor) => {
      const [buffer, stride] = [gl.createBuffer(), sizes.reduce((sum, size) => sum + size, 0)];
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      let offset = 0;
      for (const size of sizes) {
        gl.enableVertexAttribArray(location);
        gl.vertexAttribPointer(location, size, gl.FLOAT, false, 4 * stride, 4 * offset);
        gl.vertexAttribDivisor(location++, divisor);
        offset += size;
      }
      return { buffer, stride, count: stride ? 0 : 1 };
    });
  }

  /** @param {number[] | Float32Array} floats */
  vertices(floats) {
    return this.#fill(0, floats);
  }

  /** @param {number[]} floats */
  instances(floats) {
    return this.#fill(1, floats);
  }

  /** @param {Uint32Array} numbers */
  indices(numbers) {
    const { gl } = this.#device;
    gl.bindVertexArray(this.#array);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, (this.#indices ??= gl.createBuffer()));
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, numbers, gl.STATIC_DRAW);
    this.#indexCount = numbers.length;
    return this;
  }

  /** @param {WebGLProgram} program */
  draw(program) {
    const { gl } = this.#device;
    const [corners, copies] = [this.#indices ? this.#indexCount : this.#streams[0].count, this.#streams[1].count];
    if (!corners || !copies) return;
    gl.useProgram(program);
    gl.bindVertexArray(this.#array);
    if (this.#indices) gl.drawElements(gl.TRIANGLES, corners, gl.UNSIGNED_INT, 0);
    else gl.drawArraysInstanced(gl.TRIANGLES, 0, corners, copies);
    this.#device.drawCalls++;
    this.#device.triangles += (corners / 3) * copies;
  }

  /** @param {number} index @param {number[] | Float32Array} floats */
  #fill(index, floats) {
    const { gl } = this.#device;
    const stream = this.#streams[index];
    stream.count = floats.length / stream.stride;
    if (!stream.count) return this;
    gl.bindBuffer(gl.ARRAY_BUFFER, stream.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(floats), index ? gl.DYNAMIC_DRAW : gl.STATIC_DRAW);
    return this;
  }
}
