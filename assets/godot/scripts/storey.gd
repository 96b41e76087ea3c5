extends Node2D
## One floor of one map. It makes a body and a navigation mesh from what the export worked out.
##
## Rectangles are four numbers each, in tiles. Obstacles are listed a little beyond the map.

## The bits of a cell.
enum Cell { WALKABLE = 1, INDOORS = 2, UP = 4, DOWN = 8 }
## The z_index of things within a floor. Its layers of tiles lie between FLAT and RELIEF.
enum Z { FLAT = 0, RELIEF = 89, SORTED = 90, OVERHEAD = 92, WALLS = 96, FLYERS = 98, VEIL = 99 }

## The street has physics layer 9, and the other floors take turns with this many after it.
const LAYERS := 23
## How far paths keep from obstacles, and how far beyond the map those are known, in tiles.
const AGENT_RADIUS := 0.3
const MARGIN := 2

@export var level := 0
@export var size := Vector2i.ZERO
@export var tile_size := 32
## The bits of each cell, row by row.
@export var cells := PackedByteArray()
## Rectangles that are in the way: solid tiles, holes and barriers.
@export var blocked := PackedFloat32Array()
@export var cliffs := PackedFloat32Array()
## The outlines that tiles have of their own, in pixels.
@export var shapes: Array[PackedVector2Array] = []
## Rectangles that stop light.
@export var opaque := PackedFloat32Array()
## For each tile of outer wall: x, y, side, colour, whether it is lit, and an index into wall_keys.
@export var walls := PackedInt32Array()
@export var wall_keys := PackedStringArray()
## Where a building ends above this floor: a rectangle, and its roof's colour.
@export var tops := PackedInt32Array()
## PNGs with a pixel for each cell and a border of one: the minimal tier, and the heights' shade.
@export var flat := PackedByteArray()
@export var relief := PackedByteArray()

## Whether a streamer decides when it collides. A scene that is used by itself always does.
var is_streamed := false

var _body: StaticBody2D
var _region: NavigationRegion2D
var _layers := 0


static func mask_of(storey: int) -> int:
	return 1 << (8 if storey == 0 else 9 + posmod(storey, LAYERS))


func _ready() -> void:
	if not is_streamed:
		collide_on(mask_of(level) | int(level == 0))


func has(cell: Vector2i, flag: int) -> bool:
	return (
		Rect2i(Vector2i.ZERO, size).has_point(cell) and cells[cell.y * size.x + cell.x] & flag != 0
	)


## Some rectangles in pixels.
func rectangles(numbers: PackedFloat32Array) -> Array[Rect2]:
	var all: Array[Rect2] = []
	for at in range(0, numbers.size(), 4):
		var corner := Vector2(numbers[at], numbers[at + 1])
		all.append(Rect2(corner * tile_size, Vector2(numbers[at + 2], numbers[at + 3]) * tile_size))
	return all


func outline(rect: Rect2) -> PackedVector2Array:
	var across := Vector2(rect.size.x, 0.0)
	return PackedVector2Array([rect.position, rect.position + across, rect.end, rect.end - across])


## Puts its obstacles on some physics layers, and makes its zones look for bodies on them.
func collide_on(layers: int) -> void:
	if layers == _layers:
		return
	_layers = layers
	if _body == null:
		_add_body()
	_body.collision_layer = layers
	for child in get_children():
		var zone := child.get_node_or_null("Area") as Area2D
		if zone != null:
			zone.collision_mask = layers


func has_navigation() -> bool:
	return _region != null


func add_navigation(map: RID) -> void:
	var area := Rect2(Vector2.ZERO, size * tile_size).grow(MARGIN * tile_size)
	var geometry := NavigationMeshSourceGeometryData2D.new()
	geometry.add_traversable_outline(outline(area))
	for rect in rectangles(blocked + cliffs):
		geometry.add_obstruction_outline(outline(rect))
	for shape in shapes:
		geometry.add_obstruction_outline(shape)
	var polygon := NavigationPolygon.new()
	polygon.agent_radius = AGENT_RADIUS * tile_size
	# Cutting the margin off leaves edges that meet those of the neighbours.
	polygon.baking_rect = area
	polygon.border_size = MARGIN * tile_size
	NavigationServer2D.bake_from_source_geometry_data(polygon, geometry)
	_region = NavigationRegion2D.new()
	_region.name = "Navigation"
	_region.navigation_polygon = polygon
	# They would join the two sides of a cliff.
	_region.use_edge_connections = false
	_region.set_navigation_map(map)
	add_child(_region)


func _add_body() -> void:
	_body = StaticBody2D.new()
	_body.name = "Body"
	_body.collision_mask = 0
	for rect in rectangles(blocked + cliffs):
		var box := RectangleShape2D.new()
		box.size = rect.size
		_add_shape(box, rect.get_center())
	for shape in shapes:
		for part in Geometry2D.decompose_polygon_in_convex(shape):
			var convex := ConvexPolygonShape2D.new()
			convex.set_point_cloud(part)
			_add_shape(convex, Vector2.ZERO)
	add_child(_body)


func _add_shape(shape: Shape2D, at: Vector2) -> void:
	var holder := _body.create_shape_owner(_body)
	_body.shape_owner_set_transform(holder, Transform2D(0.0, at))
	_body.shape_owner_add_shape(holder, shape)
