// Draws a picture that has a pixel for each cell as a map, with rounded outlines.
// Each point goes to the colour that weighs most among the nine cells round it.
shader_type canvas_item;

vec3 weights(float at) {
	return vec3(0.5 * (1.0 - at) * (1.0 - at), 0.5 + at * (1.0 - at), 0.5 * at * at);
}

void fragment() {
	vec2 place = UV / TEXTURE_PIXEL_SIZE;
	vec3 across = weights(fract(place.x));
	vec3 down = weights(fract(place.y));
	vec4 colours[9];
	float shares[9];
	for (int cell = 0; cell < 9; cell++) {
		vec2 middle = floor(place) + vec2(float(cell % 3), float(cell / 3)) - 0.5;
		colours[cell] = texture(TEXTURE, middle * TEXTURE_PIXEL_SIZE);
		shares[cell] = across[cell % 3] * down[cell / 3];
	}
	float most = 0.0;
	for (int cell = 0; cell < 9; cell++) {
		// A cell favours its own colour, so that a lone one such as a tree is not lost.
		float sum = colours[cell] == colours[4] ? 0.25 * shares[4] : 0.0;
		for (int other = 0; other < 9; other++) {
			sum += colours[other] == colours[cell] ? shares[other] : 0.0;
		}
		if (sum > most) {
			most = sum;
			COLOR = colours[cell];
		}
	}
}
