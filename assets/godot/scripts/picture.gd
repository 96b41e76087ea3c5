extends Sprite2D
## A sprite from the export, with its animation. Its origin is the middle of its own tile.

const SkyExport := preload("export.gd")

## When each frame ends, in milliseconds.
var _ends := PackedInt64Array()


func _init(export: SkyExport, picture: Dictionary) -> void:
	name = "Picture"
	texture = export.texture(picture["file"])
	texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	centered = false
	offset = Vector2(picture["corner"][0], picture["corner"][1]) * export.tile_size
	hframes = int(picture["grid"][0])
	vframes = int(picture["grid"][1])
	var end := 0
	for milliseconds: float in picture["milliseconds"]:
		end += int(milliseconds)
		_ends.append(end)


func _ready() -> void:
	set_process(_ends.size() > 1)


func _process(_delta: float) -> void:
	frame = _ends.bsearch(Time.get_ticks_msec() % _ends[-1], false)
