"""The add-on in Godot's editor, and in the game that it exports."""
import shutil

from session import (HERE, PROBLEM, Session, anatolia, godot, imported_project, new_project,
                     sample, scratch)
from workshop import Workshop, read_pixels

PRESET = """[preset.0]
name="Linux"
platform="Linux/X11"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
binary_format/architecture="x86_64"
"""


class Editor(Workshop):
    def test_the_node_works_in_the_editor_and_saves_none_of_its_layers(self):
        folder = self.folder / "project"
        shutil.copytree(imported_project(), folder)
        shutil.copy(sample() / "map.pack", folder / "next.bin")
        (folder / "addons/probe").mkdir()
        shutil.copy(HERE / "editor_plugin.gd", folder / "addons/probe")
        (folder / "addons/probe/plugin.cfg").write_text(
            '[plugin]\nname="probe"\ndescription=""\nauthor=""\nversion=""\n'
            'script="editor_plugin.gd"\n')
        with (folder / "project.godot").open("a") as settings:
            settings.write('[editor_plugins]\nenabled=PackedStringArray("res://addons/probe/'
                           'plugin.cfg")\n')
        before = (folder / "demo.tscn").read_text()
        printed = godot(folder, "--editor")
        self.assertRegex(printed, r"(?s)SIZE \(1600, 720\).*SIZE \(120, 60\)")
        self.assertEqual(PROBLEM.findall(printed), [], printed)
        after = (folder / "demo.tscn").read_text()
        self.assertNotEqual(after, before)
        self.assertEqual(after.count("[node "), before.count("[node "))
        self.assertLess(len(after), 3 * len(before))

    def test_a_project_that_was_never_opened_exports_a_game_with_its_map(self):
        project = new_project("exported", anatolia() / "map.pack")
        # From Godot 4.4 on, the inspector names a file by the id that is checked in beside it.
        picked = "res://map.pack"
        if (imported_project() / "demo.gd.uid").exists():
            shutil.copy(imported_project() / "map.pack.uid", project)
            picked = (project / "map.pack.uid").read_text().strip()
        (project / "export_presets.cfg").write_text(PRESET)
        printed = godot(project, "--export-pack", "Linux", self.folder / "game.pck")
        self.assertEqual(PROBLEM.findall(printed), [], printed)
        # A whole export puts the library beside the program, which here is Godot's own.
        shutil.copytree(project / "addons/mapc/bin", self.folder / "addons/mapc/bin")
        shutil.rmtree(project)
        game = Session(self.folder, "--main-pack", "game.pck", window=True)
        self.addCleanup(game.close)
        file = scratch() / "exported.png"
        self.assertEqual(game.attempt(f"""
            var demo = load("res://demo.tscn").instantiate()
            demo.get_node("Map").pack_path = "{picked}"
            t.root.add_child(demo)
            t.map = demo.map
            await t.settle()
            await t.save_frame("{file}")
            return demo.map.pack.get_size()"""), ([1600, 720], []))
        self.assertGreater(len({tuple(pixel) for pixel in read_pixels(file)[120]}), 50)
