// Stands up the outer walls of a floor, by scaling their upper edges about the camera.
shader_type canvas_item;
render_mode unshaded;

// The point under the camera, from the chunk's corner.
uniform vec2 eye;
uniform float depth;
uniform float rise;
uniform float per_floor;
uniform float minimal_from;
uniform vec3 wall_light[4];
uniform vec3 daylight;
uniform float lamps;

varying vec2 texel;
varying flat vec4 paint;
varying flat vec3 sunlight;
varying flat float detail;

// How far right of a facade its glow lies in the picture.
const float GLOW = 1.0 / 16.0;

void vertex() {
	int side = int(UV.x);
	float level = floor(UV.y / 2.0);
	float raised = floor(UV.y) - 2.0 * level;
	vec2 outward = vec2(float(side == 1) - float(side == 3), float(side == 2) - float(side == 0));
	// A wall that faces away from the camera stays flat, and so is not drawn.
	raised *= float(side == 4 || dot(eye - VERTEX, outward) > 0.0);
	float below = clamp(depth - level, 0.0, 1.0);
	VERTEX = eye + (VERTEX - eye) * pow(per_floor, raised * mix(rise, 1.0, below));
	texel = fract(UV);
	paint = COLOR;
	sunlight = side == 4 ? daylight : wall_light[min(side, 3)];
	detail = clamp((minimal_from - depth + level) * 2.0, 0.0, 1.0);
}

void fragment() {
	vec4 art = texture(TEXTURE, texel);
	vec4 glow = texture(TEXTURE, texel + vec2(GLOW, 0.0));
	vec3 colour = mix(paint.rgb, art.rgb, art.a * detail) * sunlight;
	COLOR = vec4(colour + glow.rgb * glow.a * paint.a * lamps, 1.0);
}
