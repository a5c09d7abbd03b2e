"""An EU5 mod's scripts follow the names that an export writes."""
from modding import ModdingCase, tiles

NAMES = ["beja_TUN", "nice", "tata_MOR", "St_Ives", "sound"]


class Names(ModdingCase):
    def test_names_that_are_no_keys_follow_and_a_players_text_stays(self):
        top = "mod/in_game/map_data"
        self.paint(f"{top}/locations.png", tiles([1, 3, 4, 5], [2, 3, 4, 5]))
        self.write(f"{top}/named_locations/a.txt", "".join(
            f"{name} = {n * 0x010101:06x}\n" for n, name in enumerate(NAMES, 1)))
        self.write(f"{top}/default.map", "sea_zones = { sound }\n")
        self.write(f"{top}/definitions.txt", "w = { s = { r = { a = { b = { %s } }\n"
                   "c = { d = { sound } } } } }\n" % " ".join(NAMES[:4]))
        self.write("mod/events/a.txt", "location:beja_TUN = { x = nice y = St_Ives }\n")
        text = "l_english:\n a: \"A nice day in $%s$, [Show('%s')]\" # nice\n"
        self.write("mod/a_l_english.yml", text % ("nice", "beja_TUN"))
        self.adopt(f"{top}/locations.png")
        for edit in ("join location/beja_tun location/tata_mor", "rekey location/st_ives hayle",
                     "join location/nice location/tata_mor", "rekey location/hayle zennor"):
            self.mapc("edit", *edit.split(), "--map", "p/map.json")
        self.mapc("export", "eu5", "p/map.json", "--to", "mod")
        self.assertIn("{ tata_MOR zennor }", self.text(f"{top}/definitions.txt"))
        self.mapc("check", "mod", "--game", "eu5", "--ledger", "p/keys.jsonl", "--fix")
        self.assertEqual(self.text("mod/events/a.txt"),
                         "location:tata_MOR = { x = tata_MOR y = zennor }\n")
        self.assertEqual(self.text("mod/a_l_english.yml"), text % ("tata_MOR", "tata_MOR"))
