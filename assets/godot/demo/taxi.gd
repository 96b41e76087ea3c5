extends Node2D
## A flying taxi. It is drawn at the camera's own level, so it never changes size.

const SkyStreamer := preload("../streamer.gd")

## In tiles a second, and floors a second.
const SPEED := 16.0
const CLIMB := 3.0
## How far over a roof it hovers where nobody could get out, and where it starts.
const CLEARANCE := 0.3

var altitude := 0.0
## Whether anybody could get out on what lies below.
var can_land := true

var _world: SkyStreamer
var _velocity := Vector2.ZERO


func enter(world: SkyStreamer) -> void:
	_world = world
	var sprite := world.avatar("taxi")
	if sprite != null:
		sprite.material = preload("../scripts/unlit.tres")
		add_child(sprite)
	else:
		draw.connect(draw_circle.bind(Vector2.ZERO, world.tile_size, Color.GOLD))


func take_off(from: Vector2, level: int) -> void:
	position = from
	altitude = level + CLEARANCE
	_velocity = Vector2.ZERO
	show()


## Moves on by some seconds, and returns whether it has landed.
func fly(way: Vector2, climb: float, delta: float) -> bool:
	_velocity = _velocity.lerp(way * SPEED * _world.tile_size, 1.0 - exp(-4.0 * delta))
	if way != Vector2.ZERO:
		rotation = lerp_angle(rotation, Vector2.UP.angle_to(way), 1.0 - exp(-6.0 * delta))
	# One axis at a time, so that it slides along a wall.
	for axis in 2:
		var next := position
		next[axis] += _velocity[axis] * delta
		if _world.is_obstacle(_tile_at(next), altitude):
			_velocity[axis] = 0.0
		else:
			position = next
	var tile := _tile_at(position)
	var ground := _world.floor_below(tile, altitude)
	can_land = _world.is_walkable(tile, ground)
	var lowest := float(ground) if can_land else minf(ground + CLEARANCE, altitude)
	var highest := maxf(_world.manifest["settings"]["depth"]["ceiling"], altitude)
	var wanted := clampf(altitude + climb * CLIMB * delta, lowest, highest)
	if wanted == ground or not _world.is_obstacle(tile, wanted):
		altitude = wanted
	return can_land and altitude == ground


func _tile_at(point: Vector2) -> Vector2i:
	return Vector2i((point / _world.tile_size).floor())
