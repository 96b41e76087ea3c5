// Carries out the renderer's commands on WebGL 2. It knows nothing of what they draw.
//
// The translated shaders draw upside down, so that the first row of a texture is its top, as in WGSL. `present` turns
// the picture over.

import { SkywrightError } from "./error.js";
import shaders from "./generated/shaders.js";

const GL = WebGL2RenderingContext;
const ATTRIBUTE_BYTES = 16;
const GROUPS = 3;

interface Texture {
  texture: WebGLTexture;
  width: number;
  height: number;
  framebuffer?: WebGLFramebuffer;
}

interface Program {
  program: WebGLProgram;
  attributes: { location: number; isWhole: boolean }[];
  /** The sampler of each group that it reads. */
  groups: Map<number, WebGLSampler>;
}

export class Device {
  readonly isSoftware: boolean;
  readonly #canvas = new OffscreenCanvas(1, 1);
  readonly #gl: WebGL2RenderingContext;
  readonly #textures = new Map<number, Texture>();
  readonly #programs = new Map<string, Program>();
  readonly #samplers: Record<"linear" | "repeating" | "nearest", WebGLSampler>;
  #target: Texture & { depth: WebGLRenderbuffer };
  #program: Program | undefined;
  #enabled: number[] = [];
  #quadBytes = 0;

  constructor() {
    const gl = this.#canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    if (!gl) throw new SkywrightError("device", "this browser has no WebGL 2 in workers, which the depth view needs");
    this.#gl = gl;
    const info = gl.getExtension("WEBGL_debug_renderer_info");
    this.isSoftware = /swiftshader|llvmpipe|software/i.test(
      gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? GL.RENDERER),
    );
    this.#samplers = {
      linear: this.#sampler(GL.CLAMP_TO_EDGE, GL.LINEAR),
      repeating: this.#sampler(GL.REPEAT, GL.LINEAR),
      nearest: this.#sampler(GL.CLAMP_TO_EDGE, GL.NEAREST),
    };
    this.#target = this.#newTarget(1, 1);
    gl.bindBuffer(GL.ARRAY_BUFFER, gl.createBuffer());
    gl.bindBufferBase(GL.UNIFORM_BUFFER, 0, gl.createBuffer());
    gl.disable(GL.DITHER);
  }

  get isLost(): boolean {
    return this.#gl.isContextLost();
  }

  #sampler(wrap: number, filter: number): WebGLSampler {
    const sampler = this.#gl.createSampler();
    this.#gl.samplerParameteri(sampler, GL.TEXTURE_MIN_FILTER, filter);
    this.#gl.samplerParameteri(sampler, GL.TEXTURE_MAG_FILTER, filter);
    this.#gl.samplerParameteri(sampler, GL.TEXTURE_WRAP_S, wrap);
    this.#gl.samplerParameteri(sampler, GL.TEXTURE_WRAP_T, wrap);
    return sampler;
  }

  #newTexture(width: number, height: number): Texture {
    const texture = this.#gl.createTexture();
    this.#gl.bindTexture(GL.TEXTURE_2D, texture);
    this.#gl.texStorage2D(GL.TEXTURE_2D, 1, GL.RGBA8, width, height);
    return { texture, width, height };
  }

  #newTarget(width: number, height: number): Texture & { depth: WebGLRenderbuffer } {
    const depth = this.#gl.createRenderbuffer();
    this.#gl.bindRenderbuffer(GL.RENDERBUFFER, depth);
    this.#gl.renderbufferStorage(GL.RENDERBUFFER, GL.DEPTH_COMPONENT16, width, height);
    const target = { ...this.#newTexture(width, height), depth };
    this.#drawInto(target);
    this.#gl.framebufferRenderbuffer(GL.FRAMEBUFFER, GL.DEPTH_ATTACHMENT, GL.RENDERBUFFER, depth);
    return target;
  }

  #delete({ texture, framebuffer }: Texture): void {
    this.#gl.deleteFramebuffer(framebuffer ?? null);
    this.#gl.deleteTexture(texture);
  }

  #drawInto(into: Texture): void {
    const isNew = !into.framebuffer;
    into.framebuffer ??= this.#gl.createFramebuffer();
    this.#gl.bindFramebuffer(GL.FRAMEBUFFER, into.framebuffer);
    if (isNew) this.#gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.TEXTURE_2D, into.texture, 0);
    this.#gl.viewport(0, 0, into.width, into.height);
  }

  #link(names: string[]): Program {
    const gl = this.#gl;
    const program = gl.createProgram();
    const stages = names.map((name) => shaders[name] ?? { source: `#error there is no shader ${name}`, textures: {} });
    const compiled = stages.map(({ source }, stage) => {
      const shader = gl.createShader(stage === 0 ? GL.VERTEX_SHADER : GL.FRAGMENT_SHADER);
      if (!shader) throw new SkywrightError("device", "the graphics device has been lost");
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return shader;
    });
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, GL.LINK_STATUS)) {
      const logs = [gl.getProgramInfoLog(program), ...compiled.map((shader) => gl.getShaderInfoLog(shader))];
      throw new SkywrightError("device", `the shaders ${names.join(" and ")} do not compile: ${logs.join(" ")}`);
    }
    gl.useProgram(program);
    const groups = new Map<number, WebGLSampler>();
    for (const [name, { group, sampler }] of stages.flatMap(({ textures }) => Object.entries(textures))) {
      gl.uniform1i(gl.getUniformLocation(program, name), group - 1);
      groups.set(group, this.#samplers[sampler]);
    }
    const count: number = gl.getProgramParameter(program, GL.ACTIVE_ATTRIBUTES);
    const attributes = Array.from({ length: count }, (_, index) => gl.getActiveAttrib(program, index))
      .map((active) => ({
        location: gl.getAttribLocation(program, active?.name ?? ""),
        isWhole: active?.type === GL.UNSIGNED_INT_VEC4,
      }))
      .filter(({ location }) => location >= 0);
    return { program, attributes, groups };
  }

  resize(width: number, height: number): void {
    if (width === this.#target.width && height === this.#target.height) return;
    const limit: number = this.#gl.getParameter(GL.MAX_RENDERBUFFER_SIZE);
    if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= limit)) {
      throw new SkywrightError(
        "argument",
        `a picture of ${width}×${height} pixels is outside the limit of 1 to ${limit} on each side`,
      );
    }
    this.#delete(this.#target);
    this.#gl.deleteRenderbuffer(this.#target.depth);
    this.#target = this.#newTarget(width, height);
    Object.assign(this.#canvas, { width, height });
  }

  present(): ImageBitmap {
    const { width, height } = this.#target;
    this.#drawInto(this.#target);
    this.#gl.bindFramebuffer(GL.DRAW_FRAMEBUFFER, null);
    this.#gl.blitFramebuffer(0, 0, width, height, 0, height, width, 0, GL.COLOR_BUFFER_BIT, GL.NEAREST);
    return this.#canvas.transferToImageBitmap();
  }

  // The module calls the rest, one for each of the renderer's commands.

  create(id: number, width: number, height: number): void {
    this.#textures.set(id, this.#newTexture(width, height));
  }

  write(id: number, [x = 0, y = 0, width = 0, height = 0]: Uint32Array, pixels: Uint8Array): void {
    this.#gl.bindTexture(GL.TEXTURE_2D, this.#textures.get(id)?.texture ?? null);
    this.#gl.texSubImage2D(GL.TEXTURE_2D, 0, x, y, width, height, GL.RGBA, GL.UNSIGNED_BYTE, pixels);
  }

  free(id: number): void {
    const held = this.#textures.get(id);
    if (held) this.#delete(held);
    this.#textures.delete(id);
  }

  load(globals: Uint8Array, quads: Uint8Array, quadBytes: number): void {
    this.#gl.bufferData(GL.UNIFORM_BUFFER, globals, GL.STREAM_DRAW);
    this.#gl.bufferData(GL.ARRAY_BUFFER, quads, GL.STREAM_DRAW);
    this.#quadBytes = quadBytes;
  }

  pass(into: number | undefined, clear: Float32Array, hasDepth: boolean): void {
    const gl = this.#gl;
    this.#drawInto((into !== undefined && this.#textures.get(into)) || this.#target);
    if (clear.length) gl.clearBufferfv(GL.COLOR, 0, clear);
    if (!hasDepth) return gl.disable(GL.DEPTH_TEST);
    gl.enable(GL.DEPTH_TEST);
    gl.depthMask(true);
    gl.clear(GL.DEPTH_BUFFER_BIT);
  }

  viewport(left: number, top: number, width: number, height: number): void {
    this.#gl.viewport(left, top, width, height);
  }

  program(vertex: string, fragment: string, blend: "replace" | "over" | "max", writesDepth: boolean): void {
    const gl = this.#gl;
    const key = `${vertex} ${fragment}`;
    const program = this.#programs.get(key) ?? this.#link([vertex, fragment]);
    this.#programs.set(key, program);
    this.#program = program;
    gl.useProgram(program.program);
    for (const location of this.#enabled) gl.disableVertexAttribArray(location);
    this.#enabled = program.attributes.map(({ location }) => location);
    for (const location of this.#enabled) {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribDivisor(location, 1);
    }
    for (const [group, sampler] of program.groups) gl.bindSampler(group - 1, sampler);
    gl.depthMask(writesDepth);
    if (blend === "replace") return gl.disable(GL.BLEND);
    gl.enable(GL.BLEND);
    gl.blendEquation(blend === "max" ? GL.MAX : GL.FUNC_ADD);
    gl.blendFunc(GL.ONE, blend === "over" ? GL.ONE_MINUS_SRC_ALPHA : GL.ONE);
  }

  draw(textures: Uint32Array, first: number, count: number): void {
    const gl = this.#gl;
    for (let unit = 0; unit < GROUPS; unit++) {
      if (!this.#program?.groups.has(unit + 1)) continue;
      gl.activeTexture(GL.TEXTURE0 + unit);
      gl.bindTexture(GL.TEXTURE_2D, this.#textures.get(textures[unit] ?? -1)?.texture ?? null);
    }
    // WebGL 2 cannot start from a later instance, so the attributes start there instead.
    for (const { location, isWhole } of this.#program?.attributes ?? []) {
      const offset = first * this.#quadBytes + location * ATTRIBUTE_BYTES;
      if (isWhole) gl.vertexAttribIPointer(location, 4, GL.UNSIGNED_INT, this.#quadBytes, offset);
      else gl.vertexAttribPointer(location, 4, GL.FLOAT, false, this.#quadBytes, offset);
    }
    gl.drawArraysInstanced(GL.TRIANGLE_STRIP, 0, 4, count);
  }
}
