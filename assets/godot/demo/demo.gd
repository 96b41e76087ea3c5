extends Node2D
## Walk, go upstairs, call the taxi, fly and land. Copy this folder to start a game of your own.

const SkyStreamer := preload("../streamer.gd")
const SkyTaxi := preload("taxi.gd")
const SkyWalker := preload("walker.gd")

const HOURS_PER_PRESS := 3.0

var _has_arrived := false

@onready var world: SkyStreamer = $World
@onready var walker: SkyWalker = $Walker
@onready var taxi: SkyTaxi = $Taxi
@onready var _hint: Label = $Overlay/Hint


func _ready() -> void:
	walker.enter(world)
	taxi.enter(world)
	walker.position = (world.focus + Vector2(0.5, 0.5)) * world.tile_size


func _physics_process(delta: float) -> void:
	var way := Vector2(_axis(KEY_A, KEY_D), _axis(KEY_W, KEY_S))
	way = (way + Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")).limit_length()
	if not taxi.visible:
		walker.walk(way)
	elif taxi.fly(way, _axis(KEY_Q, KEY_E), delta):
		_alight()


func _process(_delta: float) -> void:
	# The world's start may be in a wall or in the sea, which only its chunk can tell.
	if not _has_arrived:
		_has_arrived = walker.step_aside()
	world.on_foot = not taxi.visible
	world.focus = (taxi.position if taxi.visible else walker.position) / world.tile_size
	world.altitude = taxi.altitude if taxi.visible else float(walker.level)
	_hint.text = "%s    W A S D move    %s    N later" % _situation()


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key == null or not key.pressed or key.echo:
		return
	match key.physical_keycode:
		KEY_N:
			world.hour = fmod(world.hour + HOURS_PER_PRESS, 24.0)
		KEY_E when not taxi.visible:
			walker.climb(1)
		KEY_Q when not taxi.visible:
			walker.climb(-1)
		KEY_T when not taxi.visible and walker.is_outdoors():
			taxi.take_off(walker.position, walker.level)
			walker.hide()


func _alight() -> void:
	walker.position = taxi.position
	walker.go_to_floor(roundi(taxi.altitude))
	walker.show()
	taxi.hide()


## Where the player is, and the keys that do something there.
func _situation() -> Array[String]:
	if taxi.visible:
		var down := "Q sink and land" if taxi.can_land else "Q sink (nowhere to land here)"
		return ["Altitude %.1f" % taxi.altitude, "E climb    " + down]
	var keys := PackedStringArray()
	if world.can_climb(walker.tile(), walker.level, 1):
		keys.append("E up")
	if world.can_climb(walker.tile(), walker.level, -1):
		keys.append("Q down")
	if walker.is_outdoors():
		keys.append("T taxi")
	var place := "Street" if walker.level == 0 else "Floor %d" % walker.level
	return [place, "    ".join(keys) if not keys.is_empty() else "E and Q on stairs"]


func _axis(less: Key, more: Key) -> float:
	return float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))
