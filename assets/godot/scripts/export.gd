extends RefCounted
## The files of an export, and what its manifest says.

var folder: String
var manifest: Dictionary
## What looks.json holds: entity types, avatars, facades and daylight.
var looks: Dictionary
var depth: Dictionary
var effects: Dictionary
var tile_size: int
var chunk_size: int

## The world's size, in chunks.
var _size: Vector2i
## The path of each chunk's scene, by its wrapped position.
var _paths := {}
var _whole := {}
## Those that could not be loaded. They are not tried again until there is a new export.
var _broken := {}
## Holding these keeps them in Godot's cache, where the scenes find them.
var _textures := {}
var _tile_set: TileSet


func _init(at: String) -> void:
	folder = at
	_read()
	# They are not imported yet if the export is newer than the editor's last look at the folder.
	for path in pictures():
		if not ResourceLoader.exists(path):
			_read_picture(path)
	_tile_set = load(folder.path_join("tileset.tres"))


## The path of every PNG. There are none in a game that has shipped, which lacks the list.
func pictures() -> Array[String]:
	var paths: Array[String] = []
	var list := folder.path_join(".skywright-export")
	if FileAccess.file_exists(list):
		for file in FileAccess.get_file_as_string(list).split("\n"):
			if file.ends_with(".png"):
				paths.append(folder.path_join(file))
	return paths


func texture(file: String) -> Texture2D:
	var path := folder.path_join(file)
	if not _textures.has(path):
		_textures[path] = load(path)
	return _textures[path]


## The path of a chunk's scene, or "" if it was not exported.
func path_of(chunk: Vector2i) -> String:
	return _paths.get(_wrapped(chunk), "")


## Whether all of a chunk was exported. A region may cut one short.
func fills(chunk: Vector2i) -> bool:
	return _whole.has(_wrapped(chunk))


## A chunk's scene at its place, or null if it has none.
func instantiate(chunk: Vector2i) -> Node2D:
	var path := path_of(chunk)
	if path.is_empty() or _broken.has(path):
		return null
	var scene: PackedScene = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
	if scene == null:
		_broken[path] = true
		return null
	var map: Node2D = scene.instantiate()
	var corner: Vector2i = map.get_meta("corner") + (chunk - _wrapped(chunk)) * chunk_size
	map.position = Vector2(corner * tile_size)
	return map


## Reads some changed files again. Returns whether every chunk depends on one of them.
func reload(changed: Array[String]) -> bool:
	var before := [looks, manifest["settings"]]
	_read()
	var has_new_art := folder.path_join("tileset.tres") in changed
	for path in changed:
		if path.ends_with(".png") and FileAccess.file_exists(path):
			has_new_art = has_new_art or _textures.has(path) or ResourceLoader.has_cached(path)
			_read_picture(path)
	if has_new_art:
		var path := folder.path_join("tileset.tres")
		var fresh: TileSet = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
		if fresh != null:
			# It knows its path without being in the cache, and so would take nothing over.
			fresh.resource_path = ""
			fresh.take_over_path(path)
			_tile_set = fresh
	return has_new_art or before != [looks, manifest["settings"]]


func _wrapped(chunk: Vector2i) -> Vector2i:
	return Vector2i(posmod(chunk.x, _size.x), posmod(chunk.y, _size.y))


## A file that cannot be read leaves what was known.
func _json(file: String, known: Dictionary) -> Dictionary:
	var path := folder.path_join(file)
	var parsed: Variant = JSON.parse_string(FileAccess.get_file_as_string(path))
	if parsed is Dictionary:
		return parsed
	push_error(
		"%s is missing or damaged. A game that ships needs *.json in its export filter." % path
	)
	return known


func _read() -> void:
	manifest = _json("manifest.json", manifest)
	looks = _json("looks.json", looks)
	depth = manifest["settings"]["depth"]
	effects = manifest["settings"]["effects"]
	tile_size = int(manifest["tile_size"])
	chunk_size = int(manifest["chunk_size"])
	_size = Vector2i(int(manifest["size"][0]), int(manifest["size"][1]))
	_paths.clear()
	_whole.clear()
	_broken.clear()
	for entry: Dictionary in manifest["chunks"]:
		var at := Vector2i(int(entry["chunk"][0]), int(entry["chunk"][1]))
		_paths[at] = folder.path_join(entry["file"])
		if entry["width"] == chunk_size and entry["height"] == chunk_size:
			_whole[at] = true


## Reads a PNG itself, because only the editor can import one.
func _read_picture(path: String) -> void:
	var image := Image.new()
	if image.load_png_from_buffer(FileAccess.get_file_as_bytes(path)) == OK:
		var fresh := ImageTexture.create_from_image(image)
		fresh.take_over_path(path)
		_textures[path] = fresh
