@tool
class_name MapcPackFormat
extends ResourceFormatLoader
## Makes Godot count a map.pack among the project's resources, so that it is exported as it is.
##
## Godot finds this class by its name, so there is no plug-in to enable.

const MAGIC: String = "MAPCPACK"

static var _has_searched: bool = false


func _init() -> void:
	if not Engine.is_editor_hint() or _has_searched:
		return
	_has_searched = true
	# By name, since an exported game has none of the editor's classes.
	if Engine.has_singleton(&"EditorInterface"):
		var editor: Object = Engine.get_singleton(&"EditorInterface")
		var files: Object = editor.call(&"get_resource_filesystem")
		if files:
			# Godot adds this loader only afterwards, and would take the packs for broken.
			ResourceLoader.add_resource_format_loader(self)
			_announce_packs(files, "res://")
			ResourceLoader.remove_resource_format_loader(self)


## The scan that first finds this class has already passed over the packs. An export from a fresh
## checkout would lack them.
static func _announce_packs(files: Object, folder: String) -> void:
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() == "pack":
			files.call(&"update_file", folder.path_join(file))
	for below: String in DirAccess.get_directories_at(folder):
		if not below.begins_with("."):
			_announce_packs(files, folder.path_join(below))


func _get_recognized_extensions() -> PackedStringArray:
	return ["pack"]


func _handles_type(type: StringName) -> bool:
	return type == &"Resource"


# Other programs use the extension too.
func _get_resource_type(path: String) -> String:
	if path.get_extension().to_lower() != "pack":
		return ""
	var file: FileAccess = FileAccess.open(path, FileAccess.READ)
	var is_ours: bool = file and file.get_buffer(MAGIC.length()) == MAGIC.to_ascii_buffer()
	return "Resource" if is_ours else ""


func _load(_path: String, _original: String, _use_threads: bool, _cache_mode: int) -> Variant:
	return Resource.new()
