extends RefCounted
## Shows one floor of a chunk: at its depth, in its tier, with or without rooms.
## What a tier or the night needs is made when it is first seen.

const SkyEntity := preload("entity.gd")
const SkyExport := preload("export.gd")
const SkyLamps := preload("lamps.gd")
const SkyLandmarks := preload("landmarks.gd")
const SkyStorey := preload("storey.gd")
const SkyView := preload("view.gd")
const SkyWalls := preload("walls.gd")
const FLAT := preload("flat.tres")
const SHADE := preload("shade.tres")

const CLIFF := Color(0.36, 0.32, 0.34)

var storey: SkyStorey
var entities: Array[SkyEntity] = []

var _export: SkyExport
var _wall_material: Material
var _lamps: SkyLamps
## Those that the project does not hide.
var _layers: Array[TileMapLayer] = []
var _landmarks: Array[SkyLandmarks] = []
var _flat: Sprite2D
var _walls: SkyWalls
## Whether it shows rooms, and how fully it shows objects and tiles.
var _tier := -Vector3.ONE


func _init(export: SkyExport, own: SkyStorey, wall_material: Material) -> void:
	_export = export
	storey = own
	_wall_material = wall_material
	for child in storey.get_children():
		if child is TileMapLayer and child.visible:
			_layers.append(child)
			if child.has_meta("landmarks"):
				_landmarks.append(SkyLandmarks.new(child))
		elif child is SkyEntity:
			child.level = storey.level
			entities.append(child)
	_lamps = SkyLamps.new(storey, entities)
	if not storey.relief.is_empty():
		_add_relief()


## `origin` is where its map is.
func follow(view: SkyView, origin: Vector2) -> void:
	var level := storey.level
	storey.visible = view.shows(level)
	if not storey.visible:
		return
	var shown := view.about_eye(view.scale_of(level), origin)
	RenderingServer.canvas_item_set_transform(storey.get_canvas_item(), shown)
	storey.z_index = view.z_of(level)
	var rooms := view.shows_rooms(level)
	var tier := Vector3(float(rooms), view.full(level), view.tiled(level))
	if tier != _tier:
		_tier = tier
		_show_tier(rooms, tier.y, tier.z)
	_show_walls(not (view.on_foot and level == view.level), rooms)
	for entity in entities:
		entity.follow(view, origin)
	_lamps.follow(view, shown)


func _show_tier(rooms: bool, full: float, tiled: float) -> void:
	# From outside, a floor that has no roof or open ground is only its outer walls.
	var is_seen := rooms or not storey.flat.is_empty()
	for layer in _layers:
		var opacity := full if layer.get_meta("is_object") else tiled
		layer.visible = is_seen and opacity > 0.0
		layer.self_modulate.a = opacity
	for landmarks in _landmarks:
		landmarks.show(is_seen and full < 1.0, tiled)
	if tiled < 1.0 and _flat == null and not storey.flat.is_empty():
		_flat = _add_picture(storey.flat, "Flat", SkyStorey.Z.FLAT)
		_flat.material = FLAT if storey.level == 0 else null
	if _flat != null:
		_flat.visible = tiled < 1.0


## Outer walls and tops close each building, so that no room shows between its floors.
func _show_walls(are_seen: bool, rooms: bool) -> void:
	if are_seen and _walls == null and not (storey.walls.is_empty() and storey.tops.is_empty()):
		_walls = SkyWalls.new(_export, storey)
		_walls.material = _wall_material
		storey.add_child(_walls)
	if _walls != null:
		_walls.visible = are_seen
		_walls.has_tops = not rooms


func _add_picture(png: PackedByteArray, title: String, z: int) -> Sprite2D:
	var image := Image.new()
	image.load_png_from_buffer(png)
	var sprite := Sprite2D.new()
	sprite.name = title
	sprite.texture = ImageTexture.create_from_image(image)
	sprite.centered = false
	sprite.region_enabled = true
	sprite.region_rect = Rect2(Vector2.ONE, storey.size)
	sprite.scale = Vector2.ONE * storey.tile_size
	sprite.z_index = z
	storey.add_child(sprite)
	return sprite


## Shades the ground by its height, and marks the cliffs, which would otherwise be unseen walls.
func _add_relief() -> void:
	var relief := _add_picture(storey.relief, "Relief", SkyStorey.Z.RELIEF)
	relief.texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR
	relief.material = SHADE
	var own := Rect2(Vector2.ZERO, storey.size * storey.tile_size)
	var draw_cliffs := func() -> void:
		for rect in storey.rectangles(storey.cliffs):
			var part := rect.grow(storey.tile_size / 16.0).intersection(own)
			relief.draw_rect(Rect2(part.position / relief.scale, part.size / relief.scale), CLIFF)
	relief.draw.connect(draw_cliffs)
