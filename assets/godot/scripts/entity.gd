extends Marker2D
## An entity. Unless the game has a scene for its type, it shows its sprite and follows its route.

const SkyExport := preload("export.gd")
const SkyPicture := preload("picture.gd")
const SkyStorey := preload("storey.gd")
const SkyView := preload("view.gd")
const UNLIT := preload("unlit.tres")

## The radius of the dot that stands for it in the reduced tier, in tiles.
const DOT := 0.25

## It is unique in the world, and the same in every export.
var id: String:
	get:
		return get_meta("id")
## The key of its type.
var type: String:
	get:
		return get_meta("type")
## Its own values over its type's defaults. definitions.gd has a class that gives them their types.
var properties: Dictionary:
	get:
		return get_meta("properties")
## Its floor.
var level := 0
## The game's own scene for it, if it has one.
var instance: Node
## Gives the entity that has an id, if that is loaded.
var find: Callable

var _flies := false
## In floors. A flyer's may lie between two.
var _altitude := 0.0
var _rest := Vector2.ZERO
var _picture: Sprite2D
var _dot: Node2D
## The corners of its route from where it rests, in tiles and floors, and how far along each is.
var _stops := PackedVector3Array()
var _lengths := PackedFloat32Array()
var _speed := 0.0
var _tile_size := 1.0
var _floor_metres := 1.0


## The closed path of one of its routes, or null if that has no stops.
func route(property: String = "route") -> Path2D:
	var paths: Dictionary = get_meta("routes", {})
	return get_node(paths[property]) if paths.has(property) else null


## The entity that one of its links leads to, or null if there is none or that is not loaded.
func link(property: String) -> Marker2D:
	var target: Variant = properties.get(property)
	return find.call(target) if target is String and find.is_valid() else null


## Gives it the game's scene, or without one the look and the motion that it has in the preview.
func dress(export: SkyExport, own: Node) -> void:
	var kind: Dictionary = export.looks["types"][type]
	_flies = kind["flies"]
	_rest = position
	_tile_size = export.tile_size
	_floor_metres = export.manifest["floor_metres"]
	_altitude = level + (_number("altitude", 0.0) if _flies else 0.0)
	instance = own
	if instance != null:
		add_child(instance)
	elif has_meta("picture"):
		_picture = SkyPicture.new(export, get_meta("picture"))
		_picture.scale = get_meta("scale", Vector2.ONE)
		add_child(_picture)
		_add_dot(Color(kind["colour"]))
		_plan_route()
		# Like a small object, one that is small and stays put never hides someone who walks over it.
		if _stops.is_empty() and not _flies and _picture.get_rect().size.y <= _tile_size:
			_picture.z_index = -1


## `origin` is where its map is.
func follow(view: SkyView, origin: Vector2) -> void:
	var is_hidden: bool = get_meta("indoors", false) and not view.shows_rooms(level)
	if is_hidden and _picture != null:
		_fade(_picture, 0.0)
		_fade(_dot, 0.0)
		return
	var height := _altitude
	if not _stops.is_empty():
		height += _move(view.clock)
	var overhead := maxf(height - view.depth, 0.0) / SkyView.FLYERS_FADE if _flies else 0.0
	var presence := pow(maxf(1.0 - overhead, 0.0), 2.0)
	var full := view.full(height)
	if _picture != null:
		var dot := 1.0 if not _stops.is_empty() else view.tiled(height)
		_fade(_picture, presence * full)
		_fade(_dot, presence * dot * (1.0 - full))
	if _flies and not is_hidden:
		z_index = view.z_of(floori(height)) - view.z_of(level) + SkyStorey.Z.FLYERS
		var raised := view.about_eye(view.scale_of(height) / view.scale_of(level), origin)
		RenderingServer.canvas_item_set_transform(get_canvas_item(), raised * transform)


func _fade(item: CanvasItem, opacity: float) -> void:
	item.visible = opacity > 0.0
	item.self_modulate.a = opacity


func _number(property: String, usual: float) -> float:
	var value: Variant = properties.get(property)
	return value if value is float or value is int else usual


func _add_dot(colour: Color) -> void:
	var radius := DOT * _tile_size * (2.0 if _picture.get_rect().size.y > _tile_size else 1.0)
	_dot = Node2D.new()
	_dot.name = "Dot"
	_dot.material = UNLIT
	var draw_dot := func() -> void:
		_dot.draw_circle(Vector2.ZERO, radius, colour.darkened(0.8))
		_dot.draw_circle(Vector2.ZERO, radius * 0.75, colour)
	_dot.draw.connect(draw_dot)
	add_child(_dot)


func _plan_route() -> void:
	_speed = _number("speed", 1.0)
	if route() == null or _speed == 0.0:
		return
	var stops := PackedVector3Array([Vector3.ZERO])
	var lengths := PackedFloat32Array([0.0])
	for stop: Array in properties["route"] + [[0, 0, 0]]:
		var next := Vector3(stop[0], stop[1], stop[2] * _floor_metres)
		if next != stops[-1]:
			lengths.append(lengths[-1] + stops[-1].distance_to(next))
			stops.append(next)
	if stops.size() > 1:
		_stops = stops
		_lengths = lengths


## Goes to where the clock puts it, and returns how many floors it has climbed.
func _move(clock: float) -> float:
	var along := fposmod(clock * _speed, _lengths[-1])
	var next := clampi(_lengths.bsearch(along, false), 1, _stops.size() - 1)
	var step := _stops[next] - _stops[next - 1]
	var here := _stops[next - 1] + step * inverse_lerp(_lengths[next - 1], _lengths[next], along)
	position = _rest + Vector2(here.x, here.y) * _tile_size
	if step.x != 0.0 or step.y != 0.0:
		var heading := Vector2.UP.angle_to(Vector2(step.x, step.y) * _speed)
		rotation = rotate_toward(rotation, heading, 12.0 * get_process_delta_time())
	return here.z / _floor_metres
