"""The code is laid out as docs/architecture.md says, and docs/messages.md has every diagnostic."""
import os
import re
from collections import Counter
from graphlib import CycleError, TopologicalSorter

from product import ROOT, Case

PAGE = (ROOT / "docs/architecture.md").read_text("utf-8")
SOURCES = {path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
           for top in ("cmd", "lib", "ledger") for path in (ROOT / top).rglob("*.[ch]")}
INCLUDE_ROOTS = (".", "lib", "lib/pack/include", "lib/runtime/include", "lib/runtime",
                 "cmd/mapc-play")
PRIVATE = re.compile(r".*/steps\.h|ledger/state\.h|lib/os/native\.h")


def table(heading):
    """The rows under a heading, as the name in the first cell and those in the last."""
    section = PAGE.split(f"## {heading}\n")[1].split("\n## ")[0]
    return {name: re.findall(r"`(.*?)`", last)
            for name, last in re.findall(r"^\| `(.*?)` \|.*\|(.*)\|$", section, re.MULTILINE)}


USES = table("Folders")


def folder_of(path):
    return "ledger" if path.startswith("ledger/") else "/".join(path.split("/")[:2])


def reachable(graph, start):
    return {start}.union(*(reachable(graph, used) for used in graph[start]))


def includes(sources):
    """From each file to those of ours that it includes."""
    graph = {}
    for path, text in sources.items():
        graph[path] = set()
        for name in re.findall(r'^ *# *include *["<](.*?)[">]', text, re.MULTILINE):
            tries = (os.path.normpath(f"{root}/{name}")
                     for root in (os.path.dirname(path), *INCLUDE_ROOTS))
            graph[path].update([found for found in tries if found in sources][:1])
    return graph


def against_the_arrows(graph):
    return [(path, header) for path in graph for header in graph[path]
            if folder_of(header) not in reachable(USES, folder_of(path))]


def private_uses(graph):
    return [(path, header) for path in graph for header in reachable(graph, path)
            if PRIVATE.fullmatch(header) and not path.startswith(os.path.dirname(header) + "/")]


def circle(graph):
    folders = TopologicalSorter()
    for path, headers in graph.items():
        own = os.path.dirname(path)
        folders.add(own, *({os.path.dirname(header) for header in headers} - {own}))
    try:
        folders.prepare()
    except CycleError as error:
        return set(error.args[1])
    return set()


def with_include(path, header):
    return includes({**SOURCES, path: f'#include "{header}"\n' + SOURCES[path]})


class Arrows(Case):
    def test_the_page_lists_every_folder_below_those_that_it_uses(self):
        on_disk = {f"{top}/{path.name}" for top in ("cmd", "lib")
                   for path in (ROOT / top).iterdir() if path.is_dir()}
        self.assertEqual(set(USES), on_disk | {"ledger"})
        for row, folder in enumerate(USES):
            self.assertLessEqual(set(USES[folder]), set(list(USES)[:row]), folder)

    def test_cmake_links_what_the_page_says(self):
        by_name = {os.path.basename(folder): folder for folder in USES}
        for folder, uses in USES.items():
            text = (ROOT / folder / "CMakeLists.txt").read_text("utf-8")
            names = " ".join(re.findall(r"add_folder\((.*?)\)", text)).split()
            for links in re.findall(r"target_link_libraries\((.*?)\)", text, re.DOTALL):
                names += re.findall(r"mapc(?:_|::)(\w+)", links)
            self.assertEqual({by_name.get(name, folder) for name in names} - {folder}, set(uses),
                             folder)

    def test_every_arrow_is_needed(self):
        used = {(folder_of(path), folder_of(header))
                for path, headers in includes(SOURCES).items() for header in headers}
        self.assertEqual({(folder, other) for folder in USES for other in USES[folder]} - used,
                         set())

    def test_includes_follow_the_arrows(self):
        self.assertEqual(against_the_arrows(includes(SOURCES)), [])
        page = "lib/output/viewer/page.c"
        self.assertEqual(against_the_arrows(with_include(page, "project/view/view.h")),
                         [(page, "lib/project/view/view.h")])

    def test_no_folders_include_each_other_in_a_circle(self):
        self.assertEqual(circle(includes(SOURCES)), set())
        self.assertEqual(circle(with_include("lib/compile/cells/cells.c", "../seeds/seeds.h"))
                         & {"lib/compile/cells"}, {"lib/compile/cells"})

    def test_private_headers_stay_in_their_folder(self):
        self.assertEqual(private_uses(includes(SOURCES)), [])
        fates = "lib/compile/keys/fates.c"
        self.assertEqual(private_uses(with_include(fates, "ledger/join.h")),
                         [(fates, "ledger/state.h")])


class Names(Case):
    def test_the_page_lists_every_stage_with_its_results_and_each_has_tests(self):
        stages = table("The compiler's stages")
        self.assertEqual(set(stages),
                         {path.name for path in (ROOT / "lib/compile").iterdir() if path.is_dir()})
        for stage, results in stages.items():
            self.assertTrue((ROOT / f"tests/compile/{stage}_test.c").exists(), stage)
            headers = " ".join(text for path, text in SOURCES.items()
                               if re.fullmatch(rf"lib/compile/{stage}/.*\.h", path))
            for result in results:
                self.assertRegex(headers, rf"\b{result}\b", stage)

    def test_a_type_name_means_one_thing(self):
        definition = r"(?m)^(?:\}|typedef VEC\(.*\)|typedef enum \{.*\}) (\w+);"
        counts = Counter(re.findall(definition, "".join(SOURCES.values())))
        self.assertIn("Atlas", counts)
        self.assertEqual([name for name, count in counts.items() if count > 1], [])

    def test_the_manual_has_each_diagnostic_and_the_code_uses_each(self):
        rows = re.findall(r'X\((\w+), "(.*?)"\)', SOURCES["lib/base/diag_names.h"])
        manual = (ROOT / "docs/messages.md").read_text("utf-8")
        self.assertEqual(sorted(re.findall(r"^\| `(.*?)` \|", manual, re.MULTILINE)),
                         sorted(name for _, name in rows))
        used = set(re.findall(r"\bDIAG_(\w+)", " ".join(SOURCES.values())))
        self.assertEqual({constant for constant, _ in rows}, used - {"COUNT"})
        for constant, name in rows:
            self.assertEqual(constant, name.upper().replace("-", "_"))
