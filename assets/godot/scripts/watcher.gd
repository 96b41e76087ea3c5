extends RefCounted
## Notices when an export replaces files.

const SkyExport := preload("export.gd")

const INTERVAL := 0.2
## A file's time is in whole seconds, so one that is younger than this may change without it.
const RECENT_SECONDS := 2

var _export: SkyExport
var _waited := 0.0
## The files that every chunk depends on.
var _shared: Array[String] = []
## By path: its time, its checksum, and whether that time was old when the checksum was taken.
var _known := {}
var _changed: Array[String] = []


func _init(export: SkyExport) -> void:
	_export = export


## Takes a file as it is now for unchanged.
func note(path: String) -> void:
	_has_changed(path)


## Returns the files that have changed, once an export has stopped replacing them.
func poll(delta: float, chunks: Array) -> Array[String]:
	var settled: Array[String] = []
	_waited += delta
	if _waited < INTERVAL and not _shared.is_empty():
		return settled
	_waited = 0.0
	var is_first := _shared.is_empty()
	var count := _changed.size()
	if _has_changed(_export.folder.path_join(".skywright-export")) or is_first:
		_shared = _export.pictures()
		for file: String in ["manifest.json", "looks.json", "tileset.tres"]:
			_shared.append(_export.folder.path_join(file))
	for path: String in _shared + chunks:
		var is_new := not is_first and not _known.has(path) and path in _shared
		if _has_changed(path) or is_new:
			_changed.append(path)
	if _changed.size() == count:
		settled = _changed
		_changed = []
	return settled


func _has_changed(path: String) -> bool:
	var time := FileAccess.get_modified_time(path) if FileAccess.file_exists(path) else -1
	var known: Array = _known.get(path, [])
	if not known.is_empty() and known[0] == time and known[2]:
		return false
	var checksum := FileAccess.get_md5(path)
	_known[path] = [time, checksum, Time.get_unix_time_from_system() - time > RECENT_SECONDS]
	return not known.is_empty() and known[1] != checksum
