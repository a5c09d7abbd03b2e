@tool
extends EditorPlugin
## Opens the demo in the editor, has its pack replaced, saves it, and tells what it saw.


func _ready() -> void:
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	EditorInterface.open_scene_from_path("res://demo.tscn")
	EditorInterface.set_main_screen_editor("2D")
	while not EditorInterface.get_edited_scene_root():
		await get_tree().process_frame
	var map: MapcMap = EditorInterface.get_edited_scene_root().get_node("Map")
	while not map.is_drawn():
		await get_tree().process_frame
	print("SIZE ", map.pack.get_size())
	DirAccess.copy_absolute("res://next.bin", "res://map.pack")
	await map.pack_changed
	print("SIZE ", map.pack.get_size())
	EditorInterface.save_scene_as("res://demo.tscn", false)
	get_tree().quit()
