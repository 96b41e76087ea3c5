extends RefCounted
## The lights of one floor of a chunk. They light no other floor.
## On the walker's own, walls stop them.

const SkyEntity := preload("entity.gd")
const SkyStorey := preload("storey.gd")
const SkyView := preload("view.gd")
const LAMP := preload("lamp.tres")

const CARRIED := Color(1.0, 0.77, 0.44)
## Rooms are never pitch dark, with or without a lamp.
const ROOM_LIGHT := Color(0.5, 0.4, 0.18)

var _storey: SkyStorey
## Lights are placed by their real transforms, so unlike the floor this node is really scaled.
var _node: Node2D
## Each entity that has the property `light`, with its lamp.
var _carried := {}
var _room_light: PointLight2D
var _occluders: Node2D
## The floor's z_index, whether it shows rooms, whether it is the walker's, and the lamps' strength.
var _state := Vector4(0.0, 0.0, 0.0, -1.0)


func _init(storey: SkyStorey, entities: Array[SkyEntity]) -> void:
	_storey = storey
	_node = storey.get_node("Lamps")
	for entity in entities:
		var radius: Variant = entity.properties.get("light")
		if (radius is float or radius is int) and radius >= 1:
			var lamp := PointLight2D.new()
			lamp.texture = LAMP
			lamp.color = CARRIED
			lamp.texture_scale = 2.0 * radius * storey.tile_size / LAMP.get_width()
			lamp.set_meta("indoors", entity.get_meta("indoors", false))
			_node.add_child(lamp)
			_carried[entity] = lamp


## `shown` is the transform that the floor is drawn with.
func follow(view: SkyView, shown: Transform2D) -> void:
	_node.visible = view.lamps > 0.0
	if not _node.visible:
		return
	_node.transform = shown
	for entity: SkyEntity in _carried:
		_carried[entity].position = entity.position
	var rooms := view.shows_rooms(_storey.level)
	var is_own := view.on_foot and view.level == _storey.level
	var state := Vector4(_storey.z_index, float(rooms), float(is_own), view.lamps)
	if state == _state:
		return
	_state = state
	if is_own and _occluders == null:
		_add_occluders()
		_add_room_light()
	if _occluders != null:
		_occluders.visible = is_own
	for child in _node.get_children():
		var lamp := child as PointLight2D
		if lamp != null:
			lamp.enabled = rooms or not lamp.get_meta("indoors")
			lamp.energy = view.lamps
			lamp.range_z_min = _storey.z_index
			lamp.range_z_max = _storey.z_index + SkyStorey.Z.WALLS
			lamp.shadow_enabled = is_own and lamp != _room_light


func _add_occluders() -> void:
	_occluders = Node2D.new()
	for rect in _storey.rectangles(_storey.opaque):
		var wall := LightOccluder2D.new()
		wall.occluder = OccluderPolygon2D.new()
		wall.occluder.polygon = _storey.outline(rect)
		# Only its far sides cast a shadow, so that the wall itself is lit.
		wall.occluder.cull_mode = OccluderPolygon2D.CULL_COUNTER_CLOCKWISE
		_occluders.add_child(wall)
	_node.add_child(_occluders)


## One light in the shape of all the rooms.
func _add_room_light() -> void:
	const PIXELS := 4
	var size := _storey.size
	# With a clear border, it fades out at the chunk's edge just as its neighbour fades in.
	var pixels := size * PIXELS + Vector2i(2, 2)
	var image := Image.create_empty(pixels.x, pixels.y, false, Image.FORMAT_RGBA8)
	image.fill(Color.TRANSPARENT)
	for y in size.y:
		for x in size.x:
			if _storey.has(Vector2i(x, y), SkyStorey.Cell.INDOORS):
				image.fill_rect(Rect2i(x * PIXELS + 1, y * PIXELS + 1, PIXELS, PIXELS), Color.WHITE)
	if not image.is_invisible():
		_room_light = PointLight2D.new()
		_room_light.texture = ImageTexture.create_from_image(image)
		_room_light.texture_scale = float(_storey.tile_size) / PIXELS
		_room_light.position = size * _storey.tile_size / 2.0
		_room_light.color = ROOM_LIGHT
		_room_light.set_meta("indoors", true)
		_node.add_child(_room_light)
