// The plainest way to draw a tile layer: look up the tile's id, then its art.

@group(0) @binding(0) var ids: texture_2d<f32>;
@group(1) @binding(0) var atlas: texture_2d<f32>;

struct Floor {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) scale: f32,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) distance: u32) -> Floor {
    let position = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0;
    return Floor(vec4f(position, 0.0, 1.0), pow(0.97, f32(distance)));
}

@fragment
fn fragment(floor: Floor) -> @location(0) vec4f {
    let texel = vec2u(floor.position.xy / floor.scale);
    let id = vec2u(textureLoad(ids, texel >> vec2u(5u), 0).xy * 255.0 + 0.5);
    return textureLoad(atlas, id * 32u + (texel & vec2u(31u)), 0);
}
