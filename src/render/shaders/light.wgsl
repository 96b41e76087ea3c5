// The three passes that work out a frame's light, at a fraction of the picture's size:
//
// 1. Surfaces: the chunks' baked surfaces, side by side. bake/surface.rs describes their channels.
// 2. Shadows: how far the street (r) and the roofs (g) are shaded from the sun, and hidden from the camera (b and a).
// 3. Light: daylight from those two, and then the lamps.
//
// Passes 1 and 3 draw the street into one half of their texture and the roofs into the other. `second` is the surfaces,
// and `third` the shadows.

const OPEN_GROUND = vec4f(128.0 / 255.0, 128.0 / 255.0, 0.0, 140.0 / 255.0);
const WALL_FOOT = 0.2;
const STREET_FLOORS = 8.0;
const UPPER_FLOORS = 255.0 / 4.0;
// Shadows fade out between these lengths, in tiles.
const SHADOW_FADE = vec2f(26.0, 40.0);
const UNSEEN = 0.86;

struct Texel {
    @builtin(position) position: vec4f,
    @location(0) tiles: vec2f,
    @location(1) uv: vec2f,
    @location(2) @interpolate(flat) half: f32,
    @location(3) @interpolate(flat) box: vec4f,
    // A colour and a strength. For a box, its bottom and top in place of the colour.
    @location(4) @interpolate(flat) strength: vec4f,
}

@vertex
fn light_vertex(quad: Quad, @builtin(vertex_index) index: u32) -> Texel {
    let tiles = tiles_at(quad, index);
    let position = vec4f((in_half(tiles) * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
    let uv = corner_of(quad.texels, index) * quad.sampling.xy;
    return Texel(position, tiles, uv, quad.scales.z, bitcast<vec4f>(quad.extra), quad.multiply);
}

fn texel_at(tiles: vec2f, half: f32) -> vec2i {
    return vec2i((in_half(tiles) + vec2f(0.0, half)) * globals.light.grid.xy);
}

@fragment
fn surface(in: Texel) -> @location(0) vec4f {
    var found = textureSampleLevel(picture, linear, in.uv, 0.0);
    // Between two roofs there is no height that is halfway.
    let nearest = textureLoad(picture, vec2i(in.uv * vec2f(textureDimensions(picture))), 0).b;
    let faded = mix(OPEN_GROUND, found, in.strength.a);
    return vec4f(faded.rg, select(faded.b, nearest, in.half > 0.5), faded.a);
}

// How far a line from one point to another passes from a box. It is negative if it crosses the box.
fn gap(box: vec4f, start: vec2f, end: vec2f, across: vec2f) -> f32 {
    let reach = (box.zw - box.xy) * 0.5;
    let middle = (start + end - box.xy - box.zw) * 0.5;
    let apart = abs(middle) - reach - abs(end - start) * 0.5;
    return max(max(apart.x, apart.y), abs(dot(middle, across)) - dot(reach, abs(across)));
}

fn distance_to(box: vec4f, point: vec2f) -> f32 {
    return length(max(max(box.xy - point, point - box.zw), vec2f(0.0)));
}

fn upper_level(tiles: vec2f) -> f32 {
    return textureLoad(second, texel_at(tiles, 1.0), 0).b * UPPER_FLOORS;
}

// The soft edge lies outside the true one, so that two boxes side by side leave no line between their shadows.
fn shaded(in: Texel, level: f32, softness: f32) -> f32 {
    let shadow = globals.light.shadow;
    let floors = max(in.strength.xy - level, vec2f(0.0));
    let across = vec2f(-shadow.y, shadow.x) / shadow.z;
    let missed = gap(in.box, in.tiles - shadow.xy * floors.x, in.tiles - shadow.xy * floors.y, across);
    return (1.0 - smoothstep(0.0, softness, missed)) * step(0.1, floors.y);
}

@fragment
fn shadow(in: Texel) -> @location(0) vec4f {
    let away = distance_to(in.box, in.tiles);
    let softness = globals.light.grid.z * 1.3 + away * 0.045;
    let strength = in.strength.a * (1.0 - smoothstep(SHADOW_FADE.x, SHADOW_FADE.y, away));
    return vec4f(shaded(in, 0.0, softness), shaded(in, upper_level(in.tiles), softness), 0.0, 0.0) * strength;
}

@fragment
fn silhouette(in: Texel) -> @location(0) vec4f {
    return vec4f(1.0, 1.0, 0.0, 0.0) * textureSampleLevel(picture, linear, in.uv, 0.0).a * in.strength.a;
}

fn hidden(in: Texel, level: f32) -> f32 {
    let below = globals.light.grid.w - level;
    let shares = clamp((in.strength.xy - level) / max(below, 0.01), vec2f(0.0), vec2f(1.0));
    let across = vec2f(-in.tiles.y, in.tiles.x) / max(length(in.tiles), 0.001);
    let missed = gap(in.box, in.tiles * (1.0 - shares.x), in.tiles * (1.0 - shares.y), across);
    let is_behind = step(0.1, in.strength.y - level) * step(0.0, below);
    return (1.0 - smoothstep(0.0, globals.light.grid.z * 1.5 + 0.2, missed)) * is_behind;
}

@fragment
fn unseen(in: Texel) -> @location(0) vec4f {
    // A wall does not hide itself, nor the ground in front of it.
    let nearest = clamp(in.tiles, in.box.xy, in.box.zw);
    let beyond = smoothstep(0.0, 0.25, dot(in.tiles - nearest, in.tiles) / max(length(in.tiles), 0.001));
    return vec4f(0.0, 0.0, hidden(in, 0.0), hidden(in, upper_level(in.tiles))) * beyond * in.strength.a;
}

// How far trees and cliffs between a point and the sun shade it.
fn low_shadow(tiles: vec2f, level: f32) -> f32 {
    let shadow = globals.light.shadow;
    var deepest = 0.0;
    for (var step = 1.0; step < 5.5; step += 1.0) {
        let floors = shadow.w / shadow.z * step * (0.1 + 0.02 * step);
        let uv = in_both_halves(tiles - shadow.xy * floors, 0.0);
        deepest = max(deepest, textureSampleLevel(second, linear, uv, 0.0).b * STREET_FLOORS - level - floors);
    }
    return smoothstep(0.03, 0.5, deepest);
}

// The light that waves add, where `depth` runs from 0 at the shore to 1.
fn waves(tiles: vec2f, depth: f32) -> f32 {
    let offsets = globals.light.wave_offsets;
    let first = textureSampleLevel(picture, repeating, tiles / vec2f(32.0, 16.0) + offsets.xy, 0.0).g;
    let crossing = textureSampleLevel(picture, repeating, tiles / vec2f(32.0, 16.0) + offsets.zw, 0.0).g;
    let crests = smoothstep(0.55, 0.72, (first + crossing) * 0.5) * 0.3 + (first - crossing) * 0.16;
    let rolling = sin(depth * 11.0 + globals.light.glow_and_surf.a + first * 5.0);
    let surf = smoothstep(0.55, 1.0, rolling) * (1.0 - smoothstep(0.3, 0.95, depth)) * 0.45;
    return (crests + surf) * smoothstep(0.02, 0.2, depth);
}

@fragment
fn daylight(in: Texel) -> @location(0) vec4f {
    let light = globals.light;
    let found = textureLoad(second, texel_at(in.tiles, in.half), 0);
    let shadows = textureLoad(third, texel_at(in.tiles, 0.0), 0);
    let own = select(shadows.rb, shadows.ga, in.half > 0.5);
    var shade = own.x;
    var shine = 1.0;
    if in.half < 0.5 {
        shade = max(shade, low_shadow(in.tiles, found.b * STREET_FLOORS));
        let depth = (found.a - OPEN_GROUND.a) / (1.0 - OPEN_GROUND.a);
        if depth > 0.02 {
            shine += waves(in.tiles, depth) * light.room_and_waves.a;
        }
    }
    let cloud = textureSampleLevel(picture, repeating, in.tiles * light.to_clouds.xy + light.to_clouds.zw, 0.0).r;
    let sun = (1.0 - shade) * (1.0 - smoothstep(0.54, 0.66, cloud) * light.sky_and_clouds.a);
    let facing = dot(found.rg - OPEN_GROUND.rg, light.shadow.xy) * -2.0 / sqrt(light.shadow.z) * light.direct_and_slopes.a;
    let openness = smoothstep(WALL_FOOT - 0.1, OPEN_GROUND.a, found.a);
    let sky = light.sky_and_clouds.rgb * (1.0 + 0.16 * facing);
    let outdoors = (sky + light.direct_and_slopes.rgb * sun * clamp(1.0 + facing, 0.0, 1.7)) * mix(0.72, 1.0, openness);
    let total = mix(light.room_and_waves.rgb, outdoors * shine, smoothstep(0.1, WALL_FOOT, found.a));
    return vec4f(total * (1.0 - UNSEEN * own.y) / BRIGHTEST, 0.0);
}

@fragment
fn lamp(in: Texel) -> @location(0) vec4f {
    let shadows = textureLoad(third, texel_at(in.tiles, 0.0), 0);
    let seen = 1.0 - UNSEEN * select(shadows.b, shadows.a, in.half > 0.5);
    let lamplight = textureSampleLevel(picture, linear, in.uv, 0.0).rgb;
    let core = smoothstep(0.55, 1.0, lamplight.r) * in.strength.a;
    return vec4f(lamplight * in.strength.rgb / BRIGHTEST, core) * seen;
}
