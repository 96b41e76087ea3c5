extends CharacterBody2D
## Someone on foot, who collides with one floor at a time.

const SkyStreamer := preload("../streamer.gd")

## In tiles.
const SPEED := 5.0
const RADIUS := 0.28
const SEARCH := 16

var level := 0

var _world: SkyStreamer
var _sprite: Node2D


func enter(world: SkyStreamer) -> void:
	_world = world
	var circle := CircleShape2D.new()
	circle.radius = RADIUS * world.tile_size
	var shape := CollisionShape2D.new()
	shape.shape = circle
	add_child(shape)
	_sprite = world.avatar("walker")
	if _sprite == null:
		_sprite = Node2D.new()
		_sprite.draw.connect(_sprite.draw_circle.bind(Vector2.ZERO, circle.radius, Color.GOLD))
	add_child(_sprite)
	go_to_floor(0)


func tile() -> Vector2i:
	return Vector2i((position / _world.tile_size).floor())


func is_outdoors() -> bool:
	return level >= 0 and not _world.is_obstacle(tile(), level + 0.5)


func walk(way: Vector2) -> void:
	velocity = way * SPEED * _world.tile_size
	move_and_slide()
	if way != Vector2.ZERO:
		_sprite.rotation = lerp_angle(_sprite.rotation, Vector2.UP.angle_to(way), 0.3)


## Takes the stairs or the lift that it stands on, one floor up (step 1) or down (step -1).
func climb(step: int) -> void:
	if _world.can_climb(tile(), level, step):
		position = (Vector2(tile()) + Vector2(0.5, 0.5)) * _world.tile_size
		go_to_floor(level + step)


func go_to_floor(storey: int) -> void:
	level = storey
	collision_layer = _world.floor_mask(level)
	collision_mask = collision_layer
	reparent(_world.floor_node(level), false)


## Moves to the nearest tile that it can stand on, and returns whether there is one.
func step_aside() -> bool:
	for reach in SEARCH:
		for y in range(-reach, reach + 1):
			for x in range(-reach, reach + 1):
				if _world.is_walkable(tile() + Vector2i(x, y), level):
					position += Vector2(x, y) * _world.tile_size
					return true
	return false
