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
    // Its place in tiles, and in the quad's picture.
    @location(0) place: vec4f,
    // Its half, the rows in a half, the tiles to a texel, and the camera's level.
    @location(1) @interpolate(flat) grid: vec4f,
    // For a picture, the way to its page in place of the box.
    @location(2) @interpolate(flat) box: vec4f,
    // A colour and a strength. For a box, its bottom and top in place of the colour.
    @location(3) @interpolate(flat) strength: vec4f,
    @location(4) @interpolate(flat) shadow: vec4f,
}

fn in_light(tiles: vec2f) -> vec4f {
    return vec4f((in_half(tiles) * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}

@vertex
fn light_vertex(quad: Quad, @builtin(vertex_index) index: u32) -> Texel {
    let tiles = tiles_at(quad, index);
    let own = in_page(quad.texels, quad.sampling.xy, index);
    let box = select(bitcast<vec4f>(quad.extra), own.to_page, quad.sampling.x > 0.0);
    let grid = vec4f(quad.scales.z, globals.light.grid.yzw);
    return Texel(in_light(tiles), vec4f(tiles, own.texel), grid, box, quad.multiply, globals.light.shadow);
}

@fragment
fn surface(in: Texel) -> @location(0) vec4f {
    let found = filtered(in.place.zw, in.box);
    // Between two roofs there is no height that is halfway.
    // OpenGL cannot read one texture through two samplers.
    let level = textureLoad(picture, vec2i(floor(in.place.zw) + 0.5 + in.box.zw / in.box.xy), 0).b;
    let faded = mix(OPEN_GROUND, found, in.strength.a);
    return vec4f(faded.rg, select(faded.b, level, in.grid.x > 0.5), faded.a);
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

fn upper_level(in: Texel) -> f32 {
    return textureLoad(second, vec2i(in.position.xy + vec2f(0.0, in.grid.y)), 0).b * UPPER_FLOORS;
}

// The soft edge lies outside the true one, so that two boxes side by side leave no line between their shadows.
fn shaded(in: Texel, level: f32, softness: f32) -> f32 {
    let shadow = in.shadow;
    let floors = max(in.strength.xy - level, vec2f(0.0));
    let across = vec2f(-shadow.y, shadow.x) / shadow.z;
    let missed = gap(in.box, in.place.xy - shadow.xy * floors.x, in.place.xy - shadow.xy * floors.y, across);
    return (1.0 - smoothstep(0.0, softness, missed)) * step(0.1, floors.y);
}

@fragment
fn shadow(in: Texel) -> @location(0) vec4f {
    let away = distance_to(in.box, in.place.xy);
    let softness = in.grid.z * 1.3 + away * 0.045;
    let strength = in.strength.a * (1.0 - smoothstep(SHADOW_FADE.x, SHADOW_FADE.y, away));
    return vec4f(shaded(in, 0.0, softness), shaded(in, upper_level(in), softness), 0.0, 0.0) * strength;
}

@fragment
fn silhouette(in: Texel) -> @location(0) vec4f {
    return vec4f(1.0, 1.0, 0.0, 0.0) * filtered(in.place.zw, in.box).a * in.strength.a;
}

fn hidden(in: Texel, level: f32) -> f32 {
    let below = in.grid.w - level;
    let shares = clamp((in.strength.xy - level) / max(below, 0.01), vec2f(0.0), vec2f(1.0));
    let across = vec2f(-in.place.xy.y, in.place.xy.x) / max(length(in.place.xy), 0.001);
    let missed = gap(in.box, in.place.xy * (1.0 - shares.x), in.place.xy * (1.0 - shares.y), across);
    let is_behind = step(0.1, in.strength.y - level) * step(0.0, below);
    return (1.0 - smoothstep(0.0, in.grid.z * 1.5 + 0.2, missed)) * is_behind;
}

@fragment
fn unseen(in: Texel) -> @location(0) vec4f {
    // A wall does not hide itself, nor the ground in front of it.
    let foot = clamp(in.place.xy, in.box.xy, in.box.zw);
    let beyond = smoothstep(0.0, 0.25, dot(in.place.xy - foot, in.place.xy) / max(length(in.place.xy), 0.001));
    return vec4f(0.0, 0.0, hidden(in, 0.0), hidden(in, upper_level(in))) * beyond * in.strength.a;
}

// A lamp takes the place of some of the moon's blue. Added to it, every lamp would look white.
fn lamp(in: Texel) -> vec4f {
    let shadows = textureLoad(third, vec2i(in.position.xy - vec2f(0.0, in.grid.x * in.grid.y)), 0);
    let seen = 1.0 - UNSEEN * select(shadows.b, shadows.a, in.grid.x > 0.5);
    let light = filtered(in.place.zw, in.box).rgb;
    let brightness = max(light.r, max(light.g, light.b));
    return vec4f(light * in.strength.rgb / BRIGHTEST, brightness * 0.85 * in.strength.a) * seen;
}

@fragment
fn lamplight(in: Texel) -> @location(0) vec4f {
    return lamp(in);
}

// It shines down from the camera, so it leaves higher roofs dark.
@fragment
fn searchlight(in: Texel) -> @location(0) vec4f {
    let level = textureLoad(second, vec2i(in.position.xy), 0).b * UPPER_FLOORS * in.grid.x;
    return lamp(in) * smoothstep(-0.25, 0.25, in.grid.w - level);
}

struct Daylight {
    @builtin(position) position: vec4f,
    // Its place in the street's surfaces, and in the noise of clouds.
    @location(0) uv: vec4f,
    // Its place in the noise of each layer of waves.
    @location(1) waves: vec4f,
    // The rows above its half, the surf's phase, and what a surface's facing is multiplied by.
    @location(2) @interpolate(flat) row_surf_and_sun: vec4f,
    // The step in the surfaces toward the sun for each floor, and the floors to look through.
    @location(3) @interpolate(flat) sunward: vec3f,
    @location(4) @interpolate(flat) direct: vec3f,
    @location(5) @interpolate(flat) sky_and_clouds: vec4f,
    @location(6) @interpolate(flat) room_and_waves: vec4f,
}

@vertex
fn daylight_vertex(quad: Quad, @builtin(vertex_index) index: u32) -> Daylight {
    let light = globals.light;
    let tiles = tiles_at(quad, index);
    let sun = light.shadow.xy * -2.0 / sqrt(light.shadow.z);
    return Daylight(
        in_light(tiles),
        vec4f(in_both_halves(tiles, 0.0), tiles * light.to_clouds.xy + light.to_clouds.zw),
        (tiles / vec2f(32.0, 16.0)).xyxy + light.wave_offsets,
        vec4f(quad.scales.z * light.grid.y, light.glow_and_surf.a, sun),
        vec3f(light.shadow.xy * light.to_half.xy * vec2f(-1.0, -0.5), light.shadow.w / light.shadow.z),
        light.direct.rgb,
        light.sky_and_clouds,
        light.room_and_waves,
    );
}

// How far the ground at a share of the way toward the sun stands above a ray from some level.
fn overtopping(in: Daylight, level: f32, share: f32) -> f32 {
    let floors = in.sunward.z * share;
    return textureSampleLevel(second, linear, in.uv.xy + in.sunward.xy * floors, 0.0).b * STREET_FLOORS - level - floors;
}

// How far trees and cliffs between a point and the sun shade it.
fn low_shadow(in: Daylight, level: f32) -> f32 {
    let near = max(overtopping(in, level, 0.13), overtopping(in, level, 0.32));
    let far = max(overtopping(in, level, 0.58), overtopping(in, level, 0.9));
    return smoothstep(0.03, 0.5, max(near, far));
}

// The light that waves add, where `depth` runs from 0 at the shore to 1.
fn waves(in: Daylight, depth: f32) -> f32 {
    let first = textureSampleLevel(picture, repeating, in.waves.xy, 0.0).g;
    let crossing = textureSampleLevel(picture, repeating, in.waves.zw, 0.0).g;
    let crests = smoothstep(0.55, 0.72, (first + crossing) * 0.5) * 0.2 + (first - crossing) * 0.12;
    let rolling = sin(depth * 11.0 + in.row_surf_and_sun.y + first * 5.0);
    let surf = smoothstep(0.55, 1.0, rolling) * (1.0 - smoothstep(0.3, 0.95, depth)) * 0.36;
    return (crests + surf) * smoothstep(0.02, 0.2, depth) * in.room_and_waves.a;
}

// `shade` is from the sun, `hidden` from the camera, and `shine` what multiplies the light outdoors.
fn daylight(in: Daylight, found: vec4f, shade: f32, hidden: f32, shine: f32) -> vec4f {
    let cloud = textureSampleLevel(picture, repeating, in.uv.zw, 0.0).r;
    let sun = (1.0 - shade) * (1.0 - smoothstep(0.54, 0.66, cloud) * in.sky_and_clouds.a);
    let facing = dot(found.rg - OPEN_GROUND.rg, in.row_surf_and_sun.zw);
    let openness = mix(0.72, 1.0, smoothstep(WALL_FOOT - 0.1, OPEN_GROUND.a, found.a));
    let outdoors = in.sky_and_clouds.rgb * (1.0 + 0.28 * facing) + in.direct * sun * clamp(1.0 + facing, 0.0, 1.7);
    let total = mix(in.room_and_waves.rgb, outdoors * openness * shine, smoothstep(0.1, WALL_FOOT, found.a));
    return vec4f(total * (1.0 - UNSEEN * hidden) / BRIGHTEST, 0.0);
}

@fragment
fn street_daylight(in: Daylight) -> @location(0) vec4f {
    let found = textureLoad(second, vec2i(in.position.xy), 0);
    let shadows = textureLoad(third, vec2i(in.position.xy), 0);
    let depth = (found.a - OPEN_GROUND.a) / (1.0 - OPEN_GROUND.a);
    let shade = max(shadows.r, low_shadow(in, found.b * STREET_FLOORS));
    return daylight(in, found, shade, shadows.b, 1.0 + waves(in, depth));
}

@fragment
fn upper_daylight(in: Daylight) -> @location(0) vec4f {
    let shadows = textureLoad(third, vec2i(in.position.xy - vec2f(0.0, in.row_surf_and_sun.x)), 0);
    return daylight(in, textureLoad(second, vec2i(in.position.xy), 0), shadows.g, shadows.a, 1.0);
}
