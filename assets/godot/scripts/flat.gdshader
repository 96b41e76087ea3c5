// Draws a picture that has a pixel for each cell as a map, with its corners cut.
// Each point goes to the colour that weighs most among the four cells round it.
shader_type canvas_item;

void fragment() {
	vec2 place = UV / TEXTURE_PIXEL_SIZE - 0.5;
	vec2 first = (floor(place) + 0.5) * TEXTURE_PIXEL_SIZE;
	vec4 a = textureLod(TEXTURE, first, 0.0);
	vec4 b = textureLod(TEXTURE, first + vec2(TEXTURE_PIXEL_SIZE.x, 0.0), 0.0);
	vec4 c = textureLod(TEXTURE, first + vec2(0.0, TEXTURE_PIXEL_SIZE.y), 0.0);
	vec4 d = textureLod(TEXTURE, first + TEXTURE_PIXEL_SIZE, 0.0);
	vec2 far = fract(place);
	vec2 near = 1.0 - far;
	vec4 shares = vec4(near.x * near.y, far.x * near.y, near.x * far.y, far.x * far.y);
	// Each colour as one number, so that one comparison finds its equals.
	vec4 keys = vec4(65536.0, 256.0, 1.0, 0.0) * mat4(a, b, c, d);
	vec4 sums = vec4(
		dot(shares, vec4(equal(keys, keys.xxxx))),
		dot(shares, vec4(equal(keys, keys.yyyy))),
		dot(shares, vec4(equal(keys, keys.zzzz))),
		dot(shares, vec4(equal(keys, keys.wwww))));
	vec4 north = sums.x >= sums.y ? a : b;
	vec4 south = sums.z >= sums.w ? c : d;
	COLOR = max(sums.x, sums.y) >= max(sums.z, sums.w) ? north : south;
}
