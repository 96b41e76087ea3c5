extends Node2D
## Streams the chunks of a Skywright export that the camera sees, and draws them as the depth view.
## Every export rewrites this file: extend it from a script of your own.
##
## Floors are scaled only as they are drawn, so positions and physics are in the same pixels on all.

signal chunk_loaded(chunk: Vector2i, map: Node2D)
signal chunk_unloaded(chunk: Vector2i, map: Node2D)
## An entity's chunk has loaded, and the scene for its type has been added to it.
signal entity_loaded(entity: SkyEntity)
## A newer export has taken the place of the one that was showing.
signal reloaded

# A class_name of the game's would hide a type of the same name, so these have a prefix.
const SkyCast := preload("scripts/cast.gd")
const SkyChunk := preload("scripts/chunk.gd")
const SkyEntity := preload("scripts/entity.gd")
const SkyExport := preload("scripts/export.gd")
const SkyFloors := preload("scripts/floors.gd")
const SkyPicture := preload("scripts/picture.gd")
const SkyScenery := preload("scripts/scenery.gd")
const SkyStorey := preload("scripts/storey.gd")
const SkyView := preload("scripts/view.gd")
const SkyWatcher := preload("scripts/watcher.gd")

## Tiles beyond the view in which chunks must be there, for art and lamps that reach into it.
const REACH := 5.0
## Tiles beyond the view in which chunks are loaded ahead, one a frame, and in which they are kept.
const AHEAD := 16.0
const KEPT := 32.0

## In floors. On foot, it is the floor that the walker is on.
@export_range(-8.0, 60.0, 0.1) var altitude := 5.0
@export var on_foot := false
## The time of day. Lamps light up at night.
@export_range(0.0, 24.0, 0.05) var hour := 12.0
## The arrow keys move, and Page Up and Page Down climb and sink.
## Turn it off to set focus and altitude yourself.
@export var free_camera := true
## A PackedScene of your own for each entity type that has one, by the type's key.
@export var scenes := {}
## Whether floors get navigation meshes.
@export var navigation := true
## Whether to show each new export while the game runs. It starts on in debug builds only.
@export var live_reload := OS.is_debug_build()

## The point under the camera, in tiles. It need not be wrapped. It begins at the world's start.
var focus := Vector2.ZERO
## The seconds that have passed, for routes and animated sprites.
var clock := 0.0
var manifest: Dictionary
## Pixels to a tile.
var tile_size := 0
var camera := Camera2D.new()

var _export: SkyExport
var _watcher: SkyWatcher
var _view := SkyView.new()
var _cast := SkyCast.new()
var _floors := SkyFloors.new()
var _scenery := SkyScenery.new()
## Each Chunk by its position, which is not wrapped.
var _loaded := {}
## Whether the view reaches a place that has no chunk.
var _is_bare := false


func _ready() -> void:
	var script: Script = get_script()
	while script.get_base_script() != null:
		script = script.get_base_script()
	_export = SkyExport.new(script.resource_path.get_base_dir())
	_watcher = SkyWatcher.new(_export)
	_take_export()
	focus = Vector2(manifest["start"][0], manifest["start"][1])
	# Large art and entities sort by their rows across chunks.
	y_sort_enabled = true
	# After whatever moves the focus, so that the camera is never a frame behind.
	process_priority = 100
	add_child(_scenery)
	add_child(_floors)
	add_child(camera)


func _process(delta: float) -> void:
	clock += delta
	if free_camera:
		focus += Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * 12.0 * delta
		altitude += Input.get_axis("ui_page_down", "ui_page_up") * 3.0 * delta
		altitude = clampf(altitude, 0.1, _export.depth["ceiling"])
	if live_reload:
		_reload(
			_watcher.poll(
				delta, _loaded.values().map(func(own: SkyChunk) -> String: return own.path)
			)
		)
	_view.follow(focus * tile_size, altitude, on_foot, delta)
	_view.set_time(hour, clock)
	camera.position = _view.eye
	camera.zoom = Vector2.ONE * _view.zoom
	_stream()
	_floors.follow(_view)
	_scenery.follow(_view, _seen(), _is_bare)
	for chunk: SkyChunk in _loaded.values():
		chunk.follow(_view, _floors, navigation)


## The physics layer of a floor. A body on that floor has it as its layer and its mask.
func floor_mask(level: int) -> int:
	_floors.wake(level)
	return SkyStorey.mask_of(level)


## The parent for your own things on a floor. They are scaled, dimmed, lit and sorted with it.
func floor_node(level: int) -> Node2D:
	return _floors.node_of(level)


## The map for a NavigationAgent2D on a floor. The street's is the default map.
func navigation_map(level: int) -> RID:
	return _floors.map_of(level)


## Whether someone can stand on a tile. Nobody can on a chunk that is not loaded.
func is_walkable(tile: Vector2i, level: int) -> bool:
	return _has(tile, level, SkyStorey.Cell.WALKABLE)


## Whether stairs, a lift or a landing pad lead one floor up (step 1) or down (step -1).
func can_climb(tile: Vector2i, level: int, step: int) -> bool:
	return _has(tile, level, SkyStorey.Cell.UP if step > 0 else SkyStorey.Cell.DOWN)


## Whether a flyer at some altitude would be inside a building.
func is_obstacle(tile: Vector2i, height: float) -> bool:
	return _has(tile, maxi(ceili(height) - 1, 0), SkyStorey.Cell.INDOORS)


## The floor that a flyer at some altitude would come down on: a roof, a balcony or the street.
func floor_below(tile: Vector2i, height: float) -> int:
	for level in range(floori(height), 0, -1):
		if is_walkable(tile, level) or _has(tile, level - 1, SkyStorey.Cell.INDOORS):
			return level
	return 0


## The entity with an id, or null if its chunk is not loaded.
func find_entity(id: String) -> SkyEntity:
	return _cast.find(id)


## A sprite of the project's "walker" or "taxi", or null if it has none.
func avatar(part: String) -> Sprite2D:
	var known: Dictionary = _export.looks["avatars"]
	return SkyPicture.new(_export, known[part]) if known.has(part) else null


func _has(tile: Vector2i, level: int, flag: int) -> bool:
	var chunk: SkyChunk = _loaded.get(_chunk_at(Vector2(tile)))
	return chunk != null and chunk.has(tile, level, flag)


func _chunk_at(point: Vector2) -> Vector2i:
	return Vector2i((point / _export.chunk_size).floor())


## The tiles that the view shows of the lowest floor, which is the one that is shrunk most.
func _seen() -> Rect2:
	var size := get_viewport_rect().size / (_view.zoom * _view.least_scale() * tile_size)
	return Rect2(focus - size / 2.0, size)


## The chunks under some tiles, and always the 3×3 round the focus.
func _chunks_in(tiles: Rect2) -> Rect2i:
	var all := tiles.merge(Rect2(focus, Vector2.ZERO).grow(_export.chunk_size))
	return Rect2i(
		_chunk_at(all.position), _chunk_at(all.end) - _chunk_at(all.position) + Vector2i.ONE
	)


func _stream() -> void:
	var seen := _seen()
	var kept := _chunks_in(seen.grow(KEPT))
	for at: Vector2i in _loaded.keys():
		if not kept.has_point(at):
			_unload(at)
	var needed := _chunks_in(seen.grow(REACH))
	var ahead := _chunks_in(seen.grow(AHEAD))
	var has_time := true
	_is_bare = false
	for y in range(ahead.position.y, ahead.end.y):
		for x in range(ahead.position.x, ahead.end.x):
			var at := Vector2i(x, y)
			if not _loaded.has(at) and (has_time or needed.has_point(at)) and _load(at):
				has_time = false
			_is_bare = _is_bare or needed.has_point(at) and not _export.fills(at)
	_cast.connect_links()


func _load(at: Vector2i) -> bool:
	var map := _export.instantiate(at)
	if map == null:
		return false
	var chunk := SkyChunk.new(_export, map, _export.path_of(at))
	_loaded[at] = chunk
	if live_reload:
		_watcher.note(chunk.path)
	add_child(map)
	for entity in chunk.entities:
		if _cast.add(entity, _export, scenes.get(entity.type)):
			_floors.wake(entity.level)
	chunk_loaded.emit(at, map)
	for entity in chunk.entities:
		entity_loaded.emit(entity)
	return true


func _unload(at: Vector2i) -> void:
	var chunk: SkyChunk = _loaded[at]
	chunk_unloaded.emit(at, chunk.map)
	for entity in chunk.entities:
		_cast.remove(entity)
	remove_child(chunk.map)
	chunk.map.queue_free()
	_loaded.erase(at)


func _take_export() -> void:
	manifest = _export.manifest
	tile_size = _export.tile_size
	_view.use(_export)
	_scenery.use(_export)


## Unloads what some changed files made. Streaming loads it again before the frame is drawn.
func _reload(changed: Array[String]) -> void:
	if changed.is_empty():
		return
	var changes_all := _export.reload(changed)
	_take_export()
	for at: Vector2i in _loaded.keys():
		var path: String = _loaded[at].path
		if changes_all or path in changed or path != _export.path_of(at):
			_unload(at)
	reloaded.emit.call_deferred()
