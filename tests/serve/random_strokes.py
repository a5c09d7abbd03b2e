"""Random edits of the sample map, made from what the page is sent."""
import json
import random
import struct

import sample_map as sample
from served import Json, Server

LEVELS = ["location", "province", "area", "region", "subcontinent", "continent"]
KINDS = ["land", "impassable", "sea", "lake"]
PEOPLE = [{"csv": "people.csv", "columns": {"people": {"type": "integer", "carry": "share"}}}]


def shown(server: Server, side: str) -> tuple[Json, bytes]:
    """The tables and the numbers of a map, as the page gets them, but for its revision."""
    body = server.request("GET", f"/map?token=TOKEN&id={server.state()[side]}").body
    end = 4 + struct.unpack_from("<I", body)[0]
    return json.loads(body[4:end]) | {"revision": None}, body[end:]


def random_words(dice: random.Random, tables: Json, number: int) -> list[object]:
    keys = [level["keys"].split() for level in tables["levels"]]
    level = dice.choice([0, 0, 0, 1, 1, 2, 3])

    def places(level: int, most: int = 1) -> list[str]:
        first = dice.randrange(len(keys[level]))  # keys that follow each other tend to touch
        return [f"{LEVELS[level]}/{key}" for key in keys[level][first:][:dice.randint(1, most)]]

    x, y = dice.randrange(sample.WIDTH), dice.randrange(sample.HEIGHT)
    choices: list[list[object]] = [
        ["rename", *places(level), f"Name {number}"],
        ["rekey", *places(level), f"key_{number}"],
        ["split", *places(0)],
        ["join", *places(level, 3)],
        ["give", *places(0), {"option": "line"}, f"{x},{y}", f"{x + dice.randint(-40, 40)},30",
         {"option": "width"}, str(dice.randint(2, 14))],
        ["move", *places(level, 4), *places(min(level + dice.randint(1, 2), 4))],
        ["group", LEVELS[level + 1], f"Group {number}", *places(level, 4)],
        ["kind", *places(level, 3), dice.choice(KINDS)],
        ["link", *places(0), *places(0), dice.choice(["strait", "canal", "bridge", "closed"])],
        ["set", "people", str(number), *places(level, 3)]]
    return dice.choice(choices)
