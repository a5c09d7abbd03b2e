"""Godot's own parser checks the scripts, and its header the C's claim to run on an older Godot."""
import re
import shutil

from session import HERE, PROBLEM, ROOT, Session, godot, imported_project, scratch
from workshop import Workshop

STRICT = """untyped_declaration inferred_declaration unsafe_property_access unsafe_method_access
    unsafe_cast unsafe_call_argument unsafe_void_return narrowing_conversion integer_division
    int_as_enum_without_cast incompatible_ternary unused_variable unused_parameter unused_signal
    unused_private_class_variable unused_local_constant shadowed_variable unreachable_code
    shadowed_variable_base_class shadowed_global_identifier standalone_expression""".split()


def examples():
    page = (ROOT / "docs/godot.md").read_text("utf-8")
    return re.findall(r"```gdscript\n(.*?)```", page, re.DOTALL)


class Scripts(Workshop):
    def test_all_are_typed_and_safe(self):
        folder = scratch() / "strict"
        shutil.copytree(imported_project(), folder)
        for number, example in enumerate(examples()):
            (folder / f"example{number}.gd").write_text(example, "utf-8")
        for script in HERE.glob("*.gd"):
            shutil.copy(script, folder)
        (folder / "untyped.gd").write_text("extends Node\nfunc f(n: Node) -> void:\n\tn.fly()\n")
        shutil.copy(folder / "untyped.gd", folder / "addons/mapc")
        # The add-on's folder is left unchecked by one setting before 4.6, and by another since.
        (folder / "override.cfg").write_text(
            "[debug]\ngdscript/warnings/exclude_addons=false\n"
            "gdscript/warnings/directory_rules={}\n"
            + "".join(f"gdscript/warnings/{name}=2\n" for name in STRICT))
        scripts = [f"res://{path.relative_to(folder)}" for path in folder.rglob("*.gd")]
        (folder / "check.gd").write_text(
            "extends SceneTree\nfunc _init() -> void:\n"
            + "".join(f'\tload("{script}")\n' for script in scripts) + "\tquit()\n")
        printed = godot(folder, "--script", "check.gd")
        self.assertEqual(set(re.findall(r"at: GDScript::reload \(res://(.*):", printed)),
                         {"untyped.gd", "addons/mapc/untyped.gd"}, printed)
        self.assertEqual(len(PROBLEM.findall(printed)), 4, printed)

    def test_lines_are_short_and_the_demo_has_under_100(self):
        for script in [*(ROOT / "lib/godot").rglob("*.gd*"), *HERE.glob("*.gd")]:
            for line in script.read_text("utf-8").splitlines():
                self.assertLessEqual(len(line.expandtabs(4)), 100, f"{script}: {line}")
        demo = "".join(path.read_text("utf-8") for path in (ROOT / "lib/godot/demo").glob("*.gd"))
        self.assertIn(demo.count("\n"), range(1, 100))

    def test_the_c_calls_nothing_newer_than_it_asks_for(self):
        godot(self.folder, "--dump-gdextension-interface")
        since = dict(re.findall(r"@name (\w+)\s+\* @since 4\.(\d+)",
                                (self.folder / "gdextension_interface.h").read_text("utf-8")))
        source = (ROOT / "lib/godot/binding/engine.h").read_text("utf-8")
        used = re.findall(r"X\(\w+,[\s\\]+([a-z]+_\w+)\)", source)
        settings = (ROOT / "lib/godot/addon/mapc.gdextension").read_text("utf-8")
        self.assertIn(f'compatibility_minimum = "4.{max(int(since[name]) for name in used)}"',
                      settings)

    def test_the_page_names_every_method_signal_and_property(self):
        session = Session(imported_project())
        self.addCleanup(session.close)
        names, _ = session.attempt("""
            var found = ClassDB.class_get_method_list("MapcPack", true)
            for file in ["mapc_map", "mapc_style"]:
                var code = load("res://addons/mapc/%s.gd" % file)
                found += code.get_script_method_list() + code.get_script_signal_list()
                found += code.get_script_property_list().filter(func(each): return each.type)
            return found.map(func(each): return each.name)""")
        page = (ROOT / "docs/godot.md").read_text("utf-8")
        self.assertGreater(len(names), 100)
        self.assertEqual([name for name in names if name[0] not in "_@"
                          and not re.search(rf"`{name}\b", page)], [])
