extends Node2D
## What belongs to a whole floor, whatever the chunk: its physics layers, its navigation map, and
## the game's things on it. A floor has no physics or navigation until something wakes it.

const SkyStorey := preload("storey.gd")
const SkyView := preload("view.gd")

var _awake := {0: true}
var _nodes := {}
var _maps := {}
var _view: SkyView


func _init() -> void:
	name = "Floors"
	y_sort_enabled = true


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for map: RID in _maps.values():
			NavigationServer2D.free_rid(map)


func wake(level: int) -> void:
	_awake[level] = true


func is_awake(level: int) -> bool:
	return _awake.has(level)


func node_of(level: int) -> Node2D:
	if not _nodes.has(level):
		var node := Node2D.new()
		node.name = "Floor %d" % level
		node.y_sort_enabled = true
		add_child(node)
		_nodes[level] = node
		wake(level)
	return _nodes[level]


func map_of(level: int) -> RID:
	wake(level)
	if level == 0:
		return get_world_2d().navigation_map
	if not _maps.has(level):
		_maps[level] = NavigationServer2D.map_create()
		NavigationServer2D.map_set_cell_size(_maps[level], 1.0)
		NavigationServer2D.map_set_active(_maps[level], true)
	return _maps[level]


## The physics layers that a floor's obstacles are on now. The camera's floor is on layer 1 too.
func layers_of(level: int) -> int:
	var is_near := level == 0 or absi(level - _view.level) * 2 < SkyStorey.LAYERS
	if not is_near or not is_awake(level):
		return 0
	return SkyStorey.mask_of(level) | int(absf(_view.altitude - level) < 0.5)


func follow(view: SkyView) -> void:
	_view = view
	if view.on_foot:
		# So that stairs never lead to a floor that is not solid yet.
		for step: int in [-1, 0, 1]:
			wake(view.level + step)
	for level: int in _nodes:
		var node: Node2D = _nodes[level]
		node.visible = view.shows(level)
		node.z_index = view.z_of(level) + SkyStorey.Z.SORTED
		var shown := view.about_eye(view.scale_of(level), Vector2.ZERO)
		RenderingServer.canvas_item_set_transform(node.get_canvas_item(), shown)
