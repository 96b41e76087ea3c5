// Everything drawn is a quad on the world's plane, given in tiles from the camera.

struct Globals {
    // 2 / the target's size, with y flipped.
    to_clip: vec2f,
    // From tiles to the sight texture.
    sight_scale: vec2f,
    sight_offset: vec2f,
    unused: vec2f,
    unseen_colour: vec4f,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var linear: sampler;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(2) @binding(0) var light: texture_2d<f32>;
@group(3) @binding(0) var sight: texture_2d<f32>;

struct Quad {
    @location(0) first_edge: vec4f,
    @location(1) second_edge: vec4f,
    // Pixels to a tile on each edge, then the level that the sight test uses, then whether the light glows.
    @location(2) scales: vec4f,
    @location(3) texels: vec4f,
    @location(4) light_uv: vec4f,
    // 1 / the picture's size, the pixels to a texel, and the strength of the lamps.
    @location(5) sampling: vec4f,
    @location(6) multiply: vec4f,
    @location(7) add: vec4f,
}

struct Plain {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat) sampling: vec4f,
    @location(2) @interpolate(flat) multiply: vec4f,
    @location(3) @interpolate(flat) add: vec3f,
}

struct Lit {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat) sampling: vec4f,
    @location(2) @interpolate(flat) multiply: vec4f,
    @location(3) @interpolate(flat) add: vec3f,
    @location(4) light_and_sight_uv: vec4f,
    @location(5) @interpolate(flat) level_and_glow: vec2f,
}

fn corner_of(quad: Quad, index: u32) -> Lit {
    let across = (index & 1u) != 0u;
    let second = (index & 2u) != 0u;
    let edge = select(quad.first_edge, quad.second_edge, second);
    let tiles = select(edge.xy, edge.zw, across);
    let pick = vec2<bool>(across, second);
    // A wall's two edges lie at different scales; dividing by w keeps its texture straight.
    let position = vec4f(tiles * globals.to_clip, 0.0, 1.0 / select(quad.scales.x, quad.scales.y, second));
    let uv = vec4f(select(quad.light_uv.xy, quad.light_uv.zw, pick), tiles * globals.sight_scale + globals.sight_offset);
    return Lit(position, select(quad.texels.xy, quad.texels.zw, pick), quad.sampling, quad.multiply, quad.add.rgb, uv, quad.scales.zw);
}

@vertex
fn plain_vertex(quad: Quad, @builtin(vertex_index) index: u32) -> Plain {
    let corner = corner_of(quad, index);
    return Plain(corner.position, corner.texel, corner.sampling, corner.multiply, corner.add);
}

@vertex
fn lit_vertex(quad: Quad, @builtin(vertex_index) index: u32) -> Lit {
    return corner_of(quad, index);
}

// Blends only the one pixel where two texels meet, so enlarged art stays crisp and never shimmers.
fn sample_crisp(texel: vec2f, sampling: vec4f) -> vec4f {
    let seam = floor(texel + 0.5);
    let crisp = seam + clamp((texel - seam) * sampling.z, vec2f(-0.5), vec2f(0.5));
    return textureSampleLevel(picture, linear, crisp * sampling.xy, 0.0);
}

@fragment
fn point_fragment(in: Plain) -> @location(0) vec4f {
    let art = textureLoad(picture, vec2i(in.texel), 0);
    return art * in.multiply + vec4f(in.add * art.a, 0.0);
}

@fragment
fn crisp_fragment(in: Plain) -> @location(0) vec4f {
    let art = sample_crisp(in.texel, in.sampling);
    return art * in.multiply + vec4f(in.add * art.a, 0.0);
}

@fragment
fn lit_fragment(in: Lit) -> @location(0) vec4f {
    let art = sample_crisp(in.texel, in.sampling);
    let lamp = textureSampleLevel(light, linear, in.light_and_sight_uv.xy, 0.0).rgb * in.sampling.w;
    let colour = art.rgb * in.multiply.rgb + in.add * art.a + lamp * mix(art.rgb, vec3f(1.0), in.level_and_glow.y);
    let lowest_seen = textureSampleLevel(sight, linear, in.light_and_sight_uv.zw, 0.0).r * 64.0;
    let hidden = clamp((lowest_seen - in.level_and_glow.x - 0.15) * 2.5, 0.0, 1.0) * globals.unseen_colour.a;
    let alpha = art.a * in.multiply.a;
    return vec4f(mix(colour, globals.unseen_colour.rgb * alpha, hidden), alpha);
}

// In a cross-fade the light's slots carry the other picture: its texture, its texels, and the first one's share.
fn mixed(in: Lit, first: vec4f) -> vec4f {
    let art = mix(textureLoad(light, vec2i(in.light_and_sight_uv.xy), 0), first, in.sampling.w);
    return vec4f(art.rgb * in.multiply.rgb + in.add, 1.0);
}

@fragment
fn mixed_point_fragment(in: Lit) -> @location(0) vec4f {
    return mixed(in, textureLoad(picture, vec2i(in.texel), 0));
}

@fragment
fn mixed_crisp_fragment(in: Lit) -> @location(0) vec4f {
    return mixed(in, sample_crisp(in.texel, in.sampling));
}
