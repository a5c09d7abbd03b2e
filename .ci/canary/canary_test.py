"""A suite with a skip. See step_canaries in .ci/run."""
import unittest


class Canary(unittest.TestCase):
    def test_is_sound(self):
        self.assertEqual(1 + 1, 2)

    def test_skips_a_part(self):
        with self.subTest("part"):
            self.skipTest("the canary lacks a tool")
