// Draws the shape of some art in one colour, as the minimal tier shows a landmark.
shader_type canvas_item;

uniform vec3 colour;

void fragment() {
	COLOR.rgb = colour;
}
