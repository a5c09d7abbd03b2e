"""Stands for the suite in a build without Lua, so that its absence shows."""
import unittest


@unittest.skip("the runtime was built without Lua 5.4")
class Lua(unittest.TestCase):
    def test_the_scripts(self):
        self.fail("there is nothing to run them")
