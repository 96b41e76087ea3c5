extends RefCounted
## One loaded chunk: its scene, with its floors and entities.

const SkyEntity := preload("entity.gd")
const SkyExport := preload("export.gd")
const SkyFloors := preload("floors.gd")
const SkyLook := preload("look.gd")
const SkyStorey := preload("storey.gd")
const SkyView := preload("view.gd")
const WALLS := preload("walls.gdshader")

var map: Node2D
var path: String
var entities: Array[SkyEntity] = []

var _corner: Vector2i
## Each Storey by its level.
var _storeys := {}
var _looks: Array[SkyLook] = []
## The outer walls of all its floors share it.
var _walls := ShaderMaterial.new()


## The map must not be in the tree yet.
func _init(export: SkyExport, scene: Node2D, from: String) -> void:
	map = scene
	path = from
	_corner = Vector2i((map.position / export.tile_size).round())
	_walls.shader = WALLS
	_walls.set_shader_parameter("per_floor", 1.0 / export.depth["scale"])
	_walls.set_shader_parameter("minimal_from", export.depth["minimal_from"])
	for child in map.get_children():
		if child is SkyStorey:
			var storey: SkyStorey = child
			storey.is_streamed = true
			_storeys[storey.level] = storey
			_looks.append(SkyLook.new(export, storey, _walls))
			entities.append_array(_looks.back().entities)


func has(tile: Vector2i, level: int, flag: int) -> bool:
	var storey: SkyStorey = _storeys.get(level)
	return storey != null and storey.has(tile - _corner, flag)


func follow(view: SkyView, floors: SkyFloors, navigation: bool) -> void:
	_walls.set_shader_parameter("eye", view.eye - map.position)
	_walls.set_shader_parameter("depth", view.depth)
	_walls.set_shader_parameter("rise", view.rise)
	_walls.set_shader_parameter("wall_light", view.wall_light)
	_walls.set_shader_parameter(
		"daylight", Vector3(view.daylight.r, view.daylight.g, view.daylight.b)
	)
	_walls.set_shader_parameter("lamps", view.lamps)
	for look in _looks:
		look.follow(view, map.position)
		var storey := look.storey
		storey.collide_on(floors.layers_of(storey.level))
		if navigation and floors.is_awake(storey.level) and not storey.has_navigation():
			storey.add_navigation(floors.map_of(storey.level))
