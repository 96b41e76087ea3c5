extends RefCounted
## The entities that are loaded. It gives each the game's scene for its type, and fills in the
## variables of that scene that are named after its properties.

const SkyEntity := preload("entity.gd")
const SkyExport := preload("export.gd")

## By id. In a small world that wraps, an entity can be loaded more than once.
var _entities := {}
## For each entity whose scene has variables for links: those variables, by property.
var _links := {}
var _has_changed := false


func find(id: String) -> SkyEntity:
	return _entities[id][0] if _entities.has(id) else null


## Returns whether the entity got a scene.
func add(entity: SkyEntity, export: SkyExport, scene: PackedScene) -> bool:
	_entities.get_or_add(entity.id, []).append(entity)
	_has_changed = true
	entity.find = find
	var instance: Node = scene.instantiate() if scene != null else null
	if instance != null:
		_fill(instance, entity, export.looks["types"][entity.type]["properties"])
	entity.dress(export, instance)
	return instance != null


func remove(entity: SkyEntity) -> void:
	_entities[entity.id].erase(entity)
	if _entities[entity.id].is_empty():
		_entities.erase(entity.id)
	_links.erase(entity)
	_has_changed = true


## Points every link at its target's scene or marker, or at null while that is not loaded.
func connect_links() -> void:
	if not _has_changed:
		return
	_has_changed = false
	for entity: SkyEntity in _links:
		if not is_instance_valid(entity.instance):
			continue
		for property: String in _links[entity]:
			var ids: Variant = entity.properties[property]
			var targets: Variant = ids.map(_node_of) if ids is Array else _node_of(ids)
			_assign(entity.instance, _links[entity][property], targets)


func _node_of(id: Variant) -> Node:
	var target := find(str(id))
	return target.instance if target != null and is_instance_valid(target.instance) else target


func _fill(instance: Node, entity: SkyEntity, declared: Dictionary) -> void:
	# Only the script's own, so that a property called "scale" or "name" leaves the node alone.
	var types := {}
	for variable in instance.get_property_list():
		if variable["usage"] & PROPERTY_USAGE_SCRIPT_VARIABLE:
			types[variable["name"]] = variable["type"]
	if types.has("entity"):
		instance.set("entity", entity)
	for property: String in entity.properties:
		var about: Dictionary = declared.get(property, {"variable": property, "options": []})
		var variable: String = about["variable"]
		if not types.has(variable):
			continue
		var value: Variant = entity.properties[property]
		var options: Array = about["options"]
		if property in entity.get_meta("links", []) and types[variable] != TYPE_STRING:
			_links.get_or_add(entity, {})[property] = variable
		elif types[variable] == TYPE_OBJECT:
			instance.set(variable, entity.route(property))
		elif options.is_empty() or not _holds_numbers(instance, variable, types[variable]):
			_assign(instance, variable, value)
		else:
			_assign(
				instance,
				variable,
				value.map(options.find) if value is Array else options.find(value)
			)


## Whether a variable is an enum, or a list of one.
func _holds_numbers(instance: Node, variable: String, type: int) -> bool:
	return (
		type == TYPE_INT
		or type == TYPE_ARRAY and instance.get(variable).get_typed_builtin() == TYPE_INT
	)


## An array keeps the type that its script gave it.
func _assign(instance: Node, variable: String, value: Variant) -> void:
	var held: Variant = instance.get(variable)
	if held is Array and value is Array:
		var typed: Array = held.duplicate()
		typed.assign(value)
		instance.set(variable, typed)
	else:
		instance.set(variable, value)
