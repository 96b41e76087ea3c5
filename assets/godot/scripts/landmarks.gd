extends RefCounted
## The landmarks of one layer of objects, which stay when the rest of it has faded: with their art
## in the reduced tier, and as shapes of one colour in the minimal one.

const SILHOUETTE := preload("silhouette.gdshader")

## How far south of a shape its darker edge lies, in tiles, and how dark that is.
const EDGE := 1.0 / 6.0
const EDGE_DARKNESS := 0.25

## By colour. All chunks share them.
static var _materials := {}

var _source: TileMapLayer
var _art: Array[TileMapLayer] = []
var _shapes: Array[TileMapLayer] = []


func _init(source: TileMapLayer) -> void:
	_source = source


## `art` is how fully their art shows. The shapes lie under it.
func show(are_seen: bool, art: float) -> void:
	var by_colour: Dictionary = _source.get_meta("landmarks")
	if are_seen and art > 0.0 and _art.is_empty():
		for colour: String in by_colour:
			_art.append(_add_layer(by_colour[colour]))
			_art.back().y_sort_enabled = _source.y_sort_enabled
	if are_seen and art < 1.0 and _shapes.is_empty():
		for colour: String in by_colour:
			_add_shapes(by_colour[colour], Color(colour).darkened(EDGE_DARKNESS), EDGE)
		for colour: String in by_colour:
			_add_shapes(by_colour[colour], Color(colour), 0.0)
	for layer in _art:
		layer.visible = are_seen and art > 0.0
		layer.self_modulate.a = art
	for layer in _shapes:
		layer.visible = are_seen and art < 1.0


func _add_shapes(cells: PackedByteArray, colour: Color, south: float) -> void:
	if not _materials.has(colour):
		_materials[colour] = ShaderMaterial.new()
		_materials[colour].shader = SILHOUETTE
		_materials[colour].set_shader_parameter("colour", Vector3(colour.r, colour.g, colour.b))
	var layer := _add_layer(cells)
	layer.material = _materials[colour]
	layer.position.y = south * layer.tile_set.tile_size.y
	layer.z_index -= 2 if south > 0.0 else 1
	_shapes.append(layer)


func _add_layer(cells: PackedByteArray) -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.tile_map_data = cells
	layer.tile_set = _source.tile_set
	layer.z_index = _source.z_index
	layer.modulate = _source.modulate
	layer.collision_enabled = false
	layer.navigation_enabled = false
	_source.get_parent().add_child(layer, false, Node.INTERNAL_MODE_BACK)
	return layer
