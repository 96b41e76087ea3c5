extends RefCounted
## The rules of the depth view, for where the camera is in this frame. Levels are in floors.

const SkyExport := preload("export.gd")

const FLOORS_SEEN_ON_FOOT := 2
const Z_PER_FLOOR := 100
## The distance over which a tier fades out before its boundary.
const TIER_FADE := 0.5
## Floors of climbing after take-off over which buildings rise past the camera.
const RISING := 0.8
## Floors above the camera over which a flyer fades away.
const FLYERS_FADE := 10.0
## The share of its dimming by which the air hides a floor, and how much that air brightens it.
const AIR_OPACITY := 0.3
const SCATTERED := 0.45

## The point under the camera, in pixels.
var eye := Vector2.ZERO
var altitude := 0.0
var on_foot := false
var zoom := 1.0
## The floor that the camera is on, or has last climbed past.
var level := 0
## The level from which distances count. Above the ceiling, it is the ceiling.
var depth := 0.0
## The share of their height that buildings keep above that.
var rise := 0.0
var clock := 0.0
var daylight := Color.WHITE
var air := Color.WHITE
## The light on walls that face north, east, south and west.
var wall_light := PackedVector3Array()
## How brightly lamps shine, from 0 to 1.
var lamps := 0.0

var _export: SkyExport
var _zoom_altitude := NAN


func use(export: SkyExport) -> void:
	_export = export


func follow(point: Vector2, height: float, is_walking: bool, delta: float) -> void:
	var rules := _export.depth
	eye = point
	on_foot = is_walking
	altitude = roundf(height) if on_foot else maxf(height, 0.0)
	level = floori(altitude)
	depth = altitude if on_foot else minf(altitude, rules["ceiling"])
	rise = smoothstep(0.0, RISING, altitude) if _export.effects["towers"] else 0.0
	var goal := 0.0 if on_foot else depth
	var left := exp(-3.0 * delta / maxf(rules["zoom_ease_seconds"], 0.0001))
	_zoom_altitude = goal if is_nan(_zoom_altitude) else lerpf(goal, _zoom_altitude, left)
	zoom = lerpf(rules["ground_zoom"], rules["ceiling_zoom"], _zoom_altitude / rules["ceiling"])


func set_time(hour: float, seconds: float) -> void:
	clock = seconds
	var table: Array = _export.looks["daylight"]
	var place := fposmod(hour / 24.0, 1.0) * table.size()
	var before: Array = table[floori(place) % table.size()]
	var after: Array = table[ceili(place) % table.size()]
	var now := PackedFloat32Array()
	for index in before.size():
		now.append(lerpf(before[index], after[index], place - floorf(place)))
	var gain := 1.0 + SCATTERED * veil(depth) if _export.effects["air"] and not on_foot else 1.0
	daylight = Color(now[0] * gain, now[1] * gain, now[2] * gain)
	air = Color(now[3], now[4], now[5])
	wall_light = PackedVector3Array()
	for index in range(6, 18, 3):
		wall_light.append(Vector3(now[index], now[index + 1], now[index + 2]))
	lamps = now[18]


## Scaling about the camera is what gives parallax.
func scale_of(height: float) -> float:
	var shown := minf(height, depth) + maxf(height - depth, 0.0) * rise
	return pow(_export.depth["scale"], depth - shown)


func least_scale() -> float:
	return scale_of(lowest())


## The transform that scales by a factor about the camera, for something whose origin is at a point.
func about_eye(factor: float, origin: Vector2) -> Transform2D:
	return Transform2D(0.0, Vector2(factor, factor), 0.0, (eye - origin) * (1.0 - factor))


func lowest() -> int:
	return mini(level - FLOORS_SEEN_ON_FOOT, 0) if on_foot else 0


func shows(storey: int) -> bool:
	return storey >= lowest() and (storey <= level or not on_foot)


## Only a walker sees rooms: on their own floor, and through holes in it.
func shows_rooms(storey: int) -> bool:
	return on_foot and storey <= level and storey >= level - FLOORS_SEEN_ON_FOOT


## The z_index of a floor. The camera's own has 0.
func z_of(storey: int) -> int:
	return clampi(storey - ceili(depth), -39, 39) * Z_PER_FLOOR


## How much of a floor some distance below the camera is hidden by the air.
func veil(distance: float) -> float:
	var dimming := (
		1.0 - pow(_export.depth["clarity"], clampf(distance, 0.0, _export.depth["ceiling"]))
	)
	return dimming * AIR_OPACITY if _export.effects["air"] else dimming


## How fully a level shows what only the full tier draws: small objects, and sprites.
func full(height: float) -> float:
	return clampf((_export.depth["reduced_from"] - (depth - height)) / TIER_FADE, 0.0, 1.0)


## How fully it shows tiles. Without them it is in the minimal tier.
func tiled(height: float) -> float:
	return clampf((_export.depth["minimal_from"] - (depth - height)) / TIER_FADE, 0.0, 1.0)
