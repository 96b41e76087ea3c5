// Everything drawn is a quad on the world's plane, given in tiles from the camera.

// The frame's light. See LightField for the fields.
struct Light {
    // From tiles to one half of the light texture: a scale, then an offset.
    to_half: vec4f,
    // The texels in a half, the tiles to a texel, and the camera's level.
    grid: vec4f,
    // The shadow of one floor, its length, and how far to look for trees and cliffs.
    shadow: vec4f,
    direct: vec4f,
    sky_and_clouds: vec4f,
    room_and_waves: vec4f,
    glow_and_surf: vec4f,
    to_clouds: vec4f,
    wave_offsets: vec4f,
}

// Only vertex stages read these, and pass on what a fragment needs. On software Vulkan, reading a uniform for each pixel
// costs as much as reading a texture.
struct Globals {
    // Half the target's size and the radius of the hole round the taxi, in pixels. Then the picture's turn, in radians.
    screen: vec4f,
    light: Light,
}

// The light texture holds light from 0 to this.
const BRIGHTEST = 2.0;

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var linear: sampler;
@group(0) @binding(2) var repeating: sampler;
@group(0) @binding(3) var nearest: sampler;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(2) @binding(0) var second: texture_2d<f32>;
@group(3) @binding(0) var third: texture_2d<f32>;

struct Quad {
    @location(0) first_edge: vec4f,
    @location(1) second_edge: vec4f,
    // Pixels to a tile on each edge. Then its half of the light texture and its hole, or the size of a wall's cell.
    @location(2) scales: vec4f,
    @location(3) texels: vec4f,
    // A second picture's two corners and its page's size, a wall's cells, or the bits of a box's tiles.
    @location(4) extra: vec4u,
    // 1 / the size of the picture's page, the pixels to a texel, and the picture's share of a mix.
    @location(5) sampling: vec4f,
    @location(6) multiply: vec4f,
    // Its alpha is the depth.
    @location(7) add: vec4f,
}

// One corner of a rectangle that is given by two.
fn corner_of(rectangle: vec4f, index: u32) -> vec2f {
    return select(rectangle.xy, rectangle.zw, vec2<bool>((index & 1u) != 0u, (index & 2u) != 0u));
}

// A corner of a quad in its picture's page.
struct InPage {
    // From the first texel that the quad shows. Rounding then does not depend on where in the page that is.
    texel: vec2f,
    // From that to the page: a scale, then an offset.
    to_page: vec4f,
}

fn in_page(texels: vec4f, per_texel: vec2f, index: u32) -> InPage {
    let first = floor(min(texels.xy, texels.zw));
    return InPage(corner_of(texels, index) - first, vec4f(per_texel, first * per_texel));
}

// On software Vulkan a sampler is quicker than `textureLoad`, whose bounds are checked.
fn one_texel(page: texture_2d<f32>, texel: vec2f, to_page: vec4f) -> vec4f {
    return textureSampleLevel(page, nearest, (floor(texel) + 0.5) * to_page.xy + to_page.zw, 0.0);
}

// A filter has 256 steps to a texel. A quarter past one of them, no error of rounding can pick another.
fn filtered(texel: vec2f, to_page: vec4f) -> vec4f {
    return textureSampleLevel(picture, linear, (floor(texel * 256.0) + 0.25) / 256.0 * to_page.xy + to_page.zw, 0.0);
}

fn tiles_at(quad: Quad, index: u32) -> vec2f {
    let edge = select(quad.first_edge, quad.second_edge, (index & 2u) != 0u);
    return select(edge.xy, edge.zw, (index & 1u) != 0u);
}

fn in_half(tiles: vec2f) -> vec2f {
    return tiles * globals.light.to_half.xy + globals.light.to_half.zw;
}

fn in_both_halves(tiles: vec2f, half: f32) -> vec2f {
    let uv = in_half(tiles);
    return vec2f(uv.x, (uv.y + half) * 0.5);
}
