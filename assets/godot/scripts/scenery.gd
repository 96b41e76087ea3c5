extends Node2D
## What lies under and between the floors: the overmap where no chunk was exported, the air that
## dims each floor, and the daylight.

const SkyExport := preload("export.gd")
const SkyStorey := preload("storey.gd")
const SkyView := preload("view.gd")
const FLAT := preload("flat.tres")
const UNLIT := preload("unlit.tres")

const UNDERGROUND := Color(0.05, 0.05, 0.07)

var _chunk_size := 1
var _tile_size := 1
var _overmap := Sprite2D.new()
var _daylight := CanvasModulate.new()
## One for each floor below the camera, the nearest first.
var _veils: Array[Polygon2D] = []


func _init() -> void:
	name = "Scenery"
	_overmap.centered = false
	_overmap.region_enabled = true
	_overmap.material = FLAT
	_overmap.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	_overmap.texture_repeat = CanvasItem.TEXTURE_REPEAT_ENABLED
	_overmap.z_index = RenderingServer.CANVAS_ITEM_Z_MIN
	add_child(_overmap)
	add_child(_daylight)


func use(export: SkyExport) -> void:
	_chunk_size = export.chunk_size
	_tile_size = export.tile_size
	var colours := PackedColorArray()
	for kind: Dictionary in export.manifest["overmap"]["kinds"]:
		colours.append(Color(kind["colour"]))
	var rows: Array = export.manifest["overmap"]["rows"]
	var image := Image.create_empty(rows[0].size(), rows.size(), false, Image.FORMAT_RGB8)
	for y in rows.size():
		var row: Array = rows[y]
		for x in row.size():
			if row[x] != null:
				image.set_pixel(x, y, colours[int(row[x])])
	_overmap.texture = ImageTexture.create_from_image(image)


## `seen` is in tiles. `bare` is whether any of it has no chunk.
func follow(view: SkyView, seen: Rect2, bare: bool) -> void:
	_daylight.color = view.daylight
	_overmap.visible = bare and view.level >= 0
	_overmap.region_rect = Rect2(seen.position / _chunk_size, seen.size / _chunk_size).grow(1.0)
	var side := float(_chunk_size * _tile_size)
	var placed := Transform2D(0.0, Vector2(side, side), 0.0, _overmap.region_rect.position * side)
	_overmap.transform = view.about_eye(view.scale_of(0.0), Vector2.ZERO) * placed

	# Each veil covers all the floors below it too, so it adds only what the nearer ones leave.
	var nearest := ceili(view.depth) - 1
	var count := nearest - mini(view.lowest() if view.level < 0 else 0, nearest + 1) + 1
	var is_underground := view.level < 0
	while _veils.size() < count + int(is_underground):
		_add_veil()
	for index in _veils.size():
		var distance := view.depth - (nearest - index)
		var clear := (1.0 - view.veil(distance)) / maxf(1.0 - view.veil(distance - 1.0), 0.001)
		var is_bedrock := is_underground and index == count
		var veil := _veils[index]
		veil.visible = index < count and clear < 1.0 or is_bedrock
		veil.color = UNDERGROUND if is_bedrock else Color(view.air, 1.0 - clear)
		veil.z_index = view.z_of(nearest - index) + SkyStorey.Z.VEIL
		veil.transform = Transform2D(0.0, seen.size * _tile_size, 0.0, view.eye)


func _add_veil() -> void:
	var veil := Polygon2D.new()
	veil.polygon = PackedVector2Array(
		[Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)]
	)
	veil.material = UNLIT
	add_child(veil)
	_veils.append(veil)
