extends Node2D
## The outer walls of one floor of a chunk, and the tops of the buildings that end there.
## They are built flat, and walls.gdshader stands them up.

const SkyExport := preload("export.gd")
const SkyStorey := preload("storey.gd")

## Facades to a row of facades.png.
const COLUMNS := 8
## The side of a top, after north, east, south and west.
const TOP := 4
## For each side, where its wall starts in its cell and which way it runs.
const STARTS: Array[Vector2] = [Vector2.ZERO, Vector2.RIGHT, Vector2.DOWN, Vector2.ZERO]
const RUNS: Array[Vector2] = [Vector2.RIGHT, Vector2.DOWN, Vector2.RIGHT, Vector2.DOWN]

var has_tops := true:
	set(value):
		if value != has_tops:
			has_tops = value
			queue_redraw()

var _texture: Texture2D
var _points := PackedVector2Array()
var _texels := PackedVector2Array()
var _colours := PackedColorArray()
var _indices := PackedInt32Array()
## How many of the indices are the walls'.
var _wall_count := 0


func _init(export: SkyExport, storey: SkyStorey) -> void:
	name = "Walls"
	z_index = SkyStorey.Z.WALLS
	_texture = export.texture("facades.png")
	var side := float(storey.tile_size)
	var cell := Vector2(side, side) / _texture.get_size()
	var walls := storey.walls
	for at in range(0, walls.size(), 6):
		var facing := walls[at + 2]
		var start := (Vector2(walls[at], walls[at + 1]) + STARTS[facing]) * side
		var end := start + RUNS[facing] * side
		var number := int(export.looks["facades"].get(storey.wall_keys[walls[at + 5]], 0))
		var place := Vector2(number % COLUMNS * 2, floori(number / float(COLUMNS)))
		var art := Rect2((place + Vector2.ONE * 0.02) * cell, cell * 0.96)
		var colour := Color(Color.hex(walls[at + 3] << 8), walls[at + 4])
		_add_quad([start, end, end, start], art, Vector3i(facing, storey.level, 0), colour)
	_wall_count = _indices.size()
	var tops := storey.tops
	for at in range(0, tops.size(), 5):
		var rect := Rect2(tops[at], tops[at + 1], tops[at + 2], tops[at + 3])
		var corners := storey.outline(Rect2(rect.position * side, rect.size * side))
		var clear := Rect2(cell / 2.0, Vector2.ZERO)
		_add_quad(corners, clear, Vector3i(TOP, storey.level, 1), Color.hex(tops[at + 4] << 8))


func _draw() -> void:
	var indices := _indices if has_tops else _indices.slice(0, _wall_count)
	if not indices.is_empty():
		RenderingServer.canvas_item_add_triangle_array(
			get_canvas_item(), indices, _points, _colours, _texels, [], [], _texture.get_rid()
		)


## `place` is its side, its floor, and 1 if its last two corners are raised as its first two are.
## The shader finds those in the whole part of the texture coordinates.
func _add_quad(corners: PackedVector2Array, art: Rect2, place: Vector3i, colour: Color) -> void:
	var first := _points.size()
	_indices.append_array([first, first + 1, first + 2, first, first + 2, first + 3])
	_points.append_array(corners)
	_colours.append_array([colour, colour, colour, colour])
	var upper := art.position + Vector2(place.x, place.y * 2 + 1)
	var lower := art.position + Vector2(place.x, place.y * 2 + place.z + art.size.y)
	var across := Vector2(art.size.x, 0.0)
	_texels.append_array([upper, upper + across, lower + across, lower])
