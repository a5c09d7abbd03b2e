"""The add-on in a real Godot. The files run as one suite, since they share an imported project."""
import os
import unittest

if not os.environ.get("MAPC_GODOT_PROJECT"):
    raise unittest.SkipTest("the add-on was not built, for want of Godot 4")

FILES = ["scripts", "pack", "node", "frames", "reload", "pages", "editor"]


def load_tests(loader, _tests, _pattern):
    return loader.loadTestsFromNames([f"{name}_test" for name in FILES])
