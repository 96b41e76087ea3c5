// The pass that draws the picture. `third` is the frame's light.

// What a lit window's art is multiplied by, at each end of its range of tones.
const DIM_WINDOW = vec3f(0.8, 0.58, 0.36);
const BRIGHT_WINDOW = vec3f(1.25, 1.2, 1.05);

struct Flat {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    @location(1) other_texel: vec2f,
    @location(2) light_uv: vec2f,
    // The pixels to a texel, and the picture's share of a mix.
    @location(3) @interpolate(flat) sampling: vec2f,
    @location(4) @interpolate(flat) multiply: vec4f,
    @location(5) @interpolate(flat) add: vec3f,
    // What the light's alpha adds. Its own alpha is 1 if the frame has a light.
    @location(6) @interpolate(flat) glow: vec4f,
    // The middle and the radius of the hole in pixels, and its strength.
    @location(7) @interpolate(flat) hole: vec4f,
    @location(8) @interpolate(flat) to_page: vec4f,
    @location(9) @interpolate(flat) to_other_page: vec4f,
}

fn halves(word: u32) -> vec2f {
    return vec2f(f32(word & 0xffffu), f32(word >> 16u));
}

fn on_screen(quad: Quad, index: u32) -> vec4f {
    let scale = select(quad.scales.x, quad.scales.y, (index & 2u) != 0u);
    let tiles = tiles_at(quad, index);
    let turned = tiles * cos(globals.screen.w) + vec2f(-tiles.y, tiles.x) * sin(globals.screen.w);
    // A wall's two edges lie at different scales; dividing by w keeps its texture straight.
    return vec4f(select(turned, tiles, globals.screen.w == 0.0) / globals.screen.xy * vec2f(1.0, -1.0), quad.add.a / scale, 1.0 / scale);
}

@vertex
fn flat_vertex(quad: Quad, @builtin(vertex_index) index: u32) -> Flat {
    let own = in_page(quad.texels, quad.sampling.xy, index);
    let other_size = max(halves(quad.extra.z), vec2f(1.0));
    let other = in_page(vec4f(halves(quad.extra.x), halves(quad.extra.y)), 1.0 / other_size, index);
    return Flat(
        on_screen(quad, index),
        own.texel,
        other.texel,
        in_both_halves(tiles_at(quad, index), quad.scales.z),
        quad.sampling.zw,
        quad.multiply,
        quad.add.rgb,
        vec4f(globals.light.glow_and_surf.rgb * quad.multiply.a, sign(globals.light.grid.x)),
        vec4f(globals.screen.xyz, quad.scales.w),
        own.to_page,
        other.to_page,
    );
}

// Moves a position so that filtering blends only the one pixel where two texels meet. Enlarged art then stays crisp, and
// never shimmers.
fn sharpened(texel: vec2f, crispness: f32) -> vec2f {
    let seam = floor(texel + 0.5);
    return seam + clamp((texel - seam) * crispness, vec2f(-0.5), vec2f(0.5));
}

fn crisp(in: Flat) -> vec4f {
    return filtered(sharpened(in.texel, in.sampling.x), in.to_page);
}

fn smoothed(in: Flat) -> vec4f {
    return filtered(in.texel, in.to_page);
}

fn point(in: Flat) -> vec4f {
    return one_texel(picture, in.texel, in.to_page);
}

fn mixed(in: Flat, art: vec4f) -> vec4f {
    return vec4f(mix(one_texel(second, in.other_texel, in.to_other_page).rgb, art.rgb, in.sampling.y), 1.0);
}

fn plain(in: Flat, art: vec4f) -> vec4f {
    return art * in.multiply + vec4f(in.add * art.a, 0.0);
}

fn lit(in: Flat, art: vec4f) -> vec4f {
    let light = textureSampleLevel(third, linear, in.light_uv, 0.0);
    let add = in.add + in.glow.rgb * light.a;
    return vec4f(art.rgb * in.multiply.rgb * light.rgb * BRIGHTEST + add * art.a, art.a * in.multiply.a);
}

@fragment fn plain_point(in: Flat) -> @location(0) vec4f { return plain(in, point(in)); }
@fragment fn plain_crisp(in: Flat) -> @location(0) vec4f { return plain(in, crisp(in)); }
@fragment fn plain_smooth(in: Flat) -> @location(0) vec4f { return plain(in, smoothed(in)); }
@fragment fn lit_point(in: Flat) -> @location(0) vec4f { return lit(in, point(in)); }
@fragment fn lit_crisp(in: Flat) -> @location(0) vec4f { return lit(in, crisp(in)); }
@fragment fn lit_smooth(in: Flat) -> @location(0) vec4f { return lit(in, smoothed(in)); }
@fragment fn plain_mixed_point(in: Flat) -> @location(0) vec4f { return plain(in, mixed(in, point(in))); }
@fragment fn plain_mixed_crisp(in: Flat) -> @location(0) vec4f { return plain(in, mixed(in, crisp(in))); }
@fragment fn plain_mixed_smooth(in: Flat) -> @location(0) vec4f { return plain(in, mixed(in, smoothed(in))); }
@fragment fn lit_mixed_point(in: Flat) -> @location(0) vec4f { return lit(in, mixed(in, point(in))); }
@fragment fn lit_mixed_crisp(in: Flat) -> @location(0) vec4f { return lit(in, mixed(in, crisp(in))); }
@fragment fn lit_mixed_smooth(in: Flat) -> @location(0) vec4f { return lit(in, mixed(in, smoothed(in))); }

@fragment
fn fading(in: Flat) -> @location(0) vec4f {
    let art = crisp(in);
    let colour = select(plain(in, art), lit(in, art), in.glow.a > 0.0);
    let away = distance(in.position.xy, in.hole.xy) / in.hole.z;
    return colour * (1.0 - in.hole.a * (1.0 - smoothstep(0.6, 1.0, away)));
}

struct Wall {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat) cells: vec4u,
    @location(2) @interpolate(flat) cell_size: vec2f,
    @location(3) @interpolate(flat) sampling: vec4f,
    // Its alpha is the brightness of the windows.
    @location(4) @interpolate(flat) multiply: vec4f,
    @location(5) @interpolate(flat) add: vec3f,
}

@vertex
fn wall_vertex(quad: Quad, @builtin(vertex_index) index: u32) -> Wall {
    let texel = corner_of(quad.texels, index);
    return Wall(on_screen(quad, index), texel, quad.extra, quad.scales.zw, quad.sampling, quad.multiply, quad.add.rgb);
}

// The atlas's cell for the tile of a wall that a pixel is in, and the tile's place along the wall.
fn cell_and_tile(in: Wall) -> vec2u {
    let tile = min(u32(max(in.texel.x / in.cell_size.x, 0.0)), 7u);
    let words = select(in.cells.xy, in.cells.zw, tile > 3u);
    return vec2u(select(words.x, words.y, (tile & 2u) != 0u) >> ((tile & 1u) * 16u), tile);
}

// A cell is five bits of column, three of its window's tone, and eight of row. Cells have a border of one texel.
fn in_atlas(in: Wall, found: vec2u) -> vec2f {
    let corner = vec2f(f32(found.x & 31u), f32((found.x >> 8u) & 255u)) * (in.cell_size + 2.0) + 1.0;
    let across = sharpened(in.texel, in.sampling.z).x - f32(found.y) * in.cell_size.x;
    return (corner + vec2f(across, in.texel.y)) * in.sampling.xy;
}

fn facade(in: Wall, uv: vec2f) -> vec3f {
    return textureSampleLevel(picture, linear, uv, 0.0).rgb * in.multiply.rgb + in.add;
}

@fragment
fn flat_wall(in: Wall) -> @location(0) vec4f {
    return vec4f(in.add, 1.0);
}

@fragment
fn wall(in: Wall) -> @location(0) vec4f {
    return vec4f(facade(in, in_atlas(in, cell_and_tile(in))), 1.0);
}

@fragment
fn glowing_wall(in: Wall) -> @location(0) vec4f {
    let found = cell_and_tile(in);
    let uv = in_atlas(in, found);
    let glow = textureSampleLevel(second, linear, uv, 0.0).rgb * in.multiply.a;
    let tone = mix(DIM_WINDOW, BRIGHT_WINDOW, f32((found.x >> 5u) & 7u) / 7.0);
    return vec4f(facade(in, uv) * (1.0 - max(glow.r, max(glow.g, glow.b))) + glow * tone, 1.0);
}
