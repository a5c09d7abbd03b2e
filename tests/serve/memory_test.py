"""Wherever a request runs out of memory, it is done wholly or not at all."""
import resource
import shutil
from pathlib import Path

from served import PATIENCE, Server
from workshop import Workshop, mapc, snapshot

EXAMPLE = Path(__file__).resolve().parents[2] / "testdata" / "anatolia"


def cap(server, spare):
    """Leaves it so many bytes more than it has."""
    pages = int(Path(f"/proc/{server.process.pid}/statm").read_text().split()[0])
    resource.prlimit(server.process.pid, resource.RLIMIT_AS,
                     (pages * resource.getpagesize() + spare, resource.RLIM_INFINITY))


class Memory(Workshop):
    def test_apply_under_a_rising_cap(self):
        shutil.copytree(EXAMPLE, self.folder, dirs_exist_ok=True,
                        ignore=shutil.ignore_patterns("build"))
        (self.folder / "edits.txt").write_text("rename area/ankara Angora\n")
        old = snapshot(self.folder)
        done = shutil.copytree(self.folder, self.scratch / "done")
        mapc(done, "build")
        for spare in [0, 1, 2, 4, 8, 16, 32, 64, 1024]:
            server = Server(self, self.folder, "--threads", "1")
            seen = server.state()["version"]
            cap(server, spare << 20)
            reply = server.post("apply", f'{{"seen": "{seen}"}}'.encode())
            if reply.status == 503:
                self.assertEqual(server.process.wait(PATIENCE), 3)
                self.assertIn("out of memory", server.complaints())
            if snapshot(self.folder) != old:
                break
        self.assertGreater(spare, 0, "memory never ran out")
        self.assertEqual(snapshot(self.folder), snapshot(done))
