extends Node2D
## Streams the 3×3 chunks round a point of a Skywright export, and applies the depth rules to their floors.
## Every export rewrites this file: extend it from a script of your own.

signal chunk_loaded(chunk: Vector2i, map: Node2D)
signal chunk_unloaded(chunk: Vector2i, map: Node2D)

const ON_FOOT_FLOORS := 2.0
const Z_PER_FLOOR := -100

## The point under the camera, in tiles. It need not be wrapped. It begins at the world's start.
var focus := Vector2.ZERO
## In floors. On foot, it is the floor that the walker is on.
@export_range(-8.0, 60.0, 0.1) var altitude := 5.0
@export var on_foot := false
## The arrow keys move, and Page Up and Page Down climb and sink. Turn it off to set focus and altitude yourself.
@export var free_camera := true

var manifest: Dictionary
var camera := Camera2D.new()
var _folder := ""
var _files := {}
var _loaded := {}


func _ready() -> void:
	var script: Script = get_script()
	while script.get_base_script() != null:
		script = script.get_base_script()
	_folder = script.resource_path.get_base_dir()
	manifest = JSON.parse_string(FileAccess.get_file_as_string(_folder.path_join("manifest.json")))
	for entry in manifest["chunks"]:
		_files[Vector2i(int(entry["chunk"][0]), int(entry["chunk"][1]))] = entry["file"]
	focus = Vector2(manifest["start"][0], manifest["start"][1])
	# Large art sorts by its rows across chunks.
	y_sort_enabled = true
	add_child(camera)


func _process(delta: float) -> void:
	var depth: Dictionary = manifest["settings"]["depth"]
	if free_camera:
		focus += Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * 12.0 * delta
		altitude = clampf(altitude + Input.get_axis("ui_page_down", "ui_page_up") * 3.0 * delta, 0.1, depth["ceiling"])
	var climbed := 0.0 if on_foot else clampf(altitude / float(depth["ceiling"]), 0.0, 1.0)
	camera.zoom = Vector2.ONE * lerpf(depth["ground_zoom"], depth["ceiling_zoom"], climbed)
	camera.position = focus * float(manifest["tile_size"])
	_stream()
	for chunk in _loaded:
		_apply_depth(_loaded[chunk], depth)


func _stream() -> void:
	var side := int(manifest["chunk_size"])
	var centre := Vector2i((focus / side).floor())
	for chunk in _loaded.keys():
		if absi(chunk.x - centre.x) > 1 or absi(chunk.y - centre.y) > 1:
			chunk_unloaded.emit(chunk, _loaded[chunk])
			_loaded[chunk].queue_free()
			_loaded.erase(chunk)
	for y in range(centre.y - 1, centre.y + 2):
		for x in range(centre.x - 1, centre.x + 2):
			var chunk := Vector2i(x, y)
			var wrapped := Vector2i(posmod(x, int(manifest["size"][0])), posmod(y, int(manifest["size"][1])))
			if _loaded.has(chunk) or not _files.has(wrapped):
				continue
			var map: Node2D = load(_folder.path_join(_files[wrapped])).instantiate()
			var corner: Vector2i = map.get_meta("corner") + (chunk - wrapped) * side
			map.position = Vector2(corner) * float(manifest["tile_size"])
			add_child(map)
			_loaded[chunk] = map
			chunk_loaded.emit(chunk, map)


func _apply_depth(map: Node2D, depth: Dictionary) -> void:
	for storey in map.get_children():
		if not storey.has_meta("floor"):
			continue
		var distance: float = altitude - storey.get_meta("floor")
		for child in storey.get_children():
			if child is TileMapLayer:
				child.collision_enabled = absf(distance) < 0.5
		if on_foot:
			storey.visible = distance >= 0.0 and distance <= ON_FOOT_FLOORS
		else:
			storey.visible = distance > 0.0 and storey.get_meta("floor") >= 0
		if not storey.visible:
			continue
		# Scaling about the camera is what gives parallax.
		var shrink := pow(depth["scale"], distance)
		storey.scale = Vector2.ONE * shrink
		storey.position = (camera.position - map.position) * (1.0 - shrink)
		storey.modulate = Color(depth["dim_colour"]).lerp(Color.WHITE, pow(depth["clarity"], distance))
		storey.z_index = maxi(Z_PER_FLOOR * ceili(distance), RenderingServer.CANVAS_ITEM_Z_MIN)
		for child in storey.get_children():
			if child is TileMapLayer:
				child.enabled = distance < depth["reduced_from"] or not child.get_meta("is_object")
			else:
				child.visible = distance < depth["minimal_from"]
