"""mapc serve from its start to its end, and the answers that the page gets."""
import json
import os
import pty
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor, wait

from project import Project
from served import PATIENCE, Server
from workshop import mapc, snapshot

RENAME = ["rename", "troy", "Ilion"]


class Command(Project):
    def test_the_first_line_is_the_address_and_each_start_has_another_token(self):
        first, second = self.serve(), self.serve()
        self.assertRegex(first.address, r"^http://127\.0\.0\.1:\d+/\?token=[0-9a-f]{32}$")
        self.assertNotEqual(first.token, second.token)

    def test_a_port_that_is_asked_for_and_taken_is_an_error(self):
        port = self.serve().port
        result = mapc(self.folder, "serve", "--port", port, status=3)
        self.assertIn(f"cannot listen on 127.0.0.1:{port}", result.stderr)
        self.assertEqual(result.stdout, "")

    def test_without_a_port_two_servers_each_find_one(self):
        first, second = (Server(self, self.folder, port=None) for _ in range(2))
        self.assertNotEqual(first.port, second.port)
        self.assertEqual(first.state()["version"], second.state()["version"])

    def test_bad_usage_and_a_missing_map_start_nothing(self):
        for words in [["--port", "65536"], ["--port", "0", "nowhere.json"], ["--game", "eu4"],
                      ["--draft"]]:
            self.assertEqual(mapc(self.folder, "serve", *words, status=2).stdout, "")

    def test_it_tells_what_was_done(self):
        server = self.serve()
        server.act("edit", words=["rename", "troy", "ğ" * 60])
        server.act("undo")
        server.act("edit", words=["rename", "atlantis", "Sunk"])
        server.act("edit", words=RENAME)
        server.act("apply")
        server.stop()
        long = f"rename troy {'ğ' * 30}..."
        self.assertEqual(server.output.read().splitlines()[1:], [
            f"Drafted: {long}", f"Took back: {long}", "Drafted: rename troy Ilion",
            "Applied. The ledger is at revision 2."])

    def test_it_goes_on_when_nobody_reads_its_output(self):
        server = self.serve()
        server.output.close()
        self.assertEqual(server.act("edit", words=RENAME)["outcome"], "done")

    def test_a_signal_ends_it_normally_and_leaves_the_files_as_they_were(self):
        files = snapshot(self.folder)
        for number in [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]:
            server = Server(self, self.folder, wrapper=["env", "--default-signal"])
            server.state()
            server.stop(number)
        self.assertEqual(snapshot(self.folder), files)

    def signal_amid_a_request(self, *signals):
        server = self.serve()
        with ThreadPoolExecutor() as pool, self.ledger_locked():
            answer = pool.submit(server.act, "edit", words=RENAME, seen=server.state()["version"])
            for number in signals:
                wait([answer], 0.5)
                server.process.send_signal(number)
            wait([answer], 0.5)
        return server.process.wait(PATIENCE), self.lines()

    def test_the_first_signal_lets_a_request_finish(self):
        self.assertEqual(self.signal_amid_a_request(signal.SIGTERM), (0, [" ".join(RENAME)]))

    def test_a_second_one_does_not(self):
        self.assertEqual(self.signal_amid_a_request(signal.SIGTERM, signal.SIGTERM),
                         (-signal.SIGTERM, []))

    def test_the_gates_of_build_stop_apply(self):
        (self.scratch / "game.txt").write_text("capital = troy\n")
        server = self.serve("--protect", str(self.scratch / "game.txt"))
        self.assertEqual(server.act("edit", words=["rekey", "troy", "ilion"])["outcome"], "done")
        ledger = (self.folder / "keys.jsonl").read_bytes()
        answer = server.act("apply")
        self.assertEqual(answer["outcome"], "refused")
        self.assertIn(("gate", "protected-key"),
                      [(one["severity"], one["name"]) for one in answer["diagnostics"]])
        self.assertEqual((self.folder / "keys.jsonl").read_bytes(), ledger)

    def test_it_writes_where_the_flags_say(self):
        ledger = (self.folder / "keys.jsonl").read_bytes()
        server = self.serve("map.json", "--ledger", "other.jsonl", "--out", "other")
        self.assertEqual(server.act("apply")["outcome"], "done")
        self.assertEqual((self.folder / "other.jsonl").read_bytes(), ledger)
        self.assertTrue((self.folder / "other" / "map.pack").exists())


class Browser(Project):
    """A script stands in for xdg-open. It is all that the PATH has."""

    def setUp(self):
        super().setUp()
        self.opened = self.scratch / "opened"
        self.opener = self.scratch / "xdg-open"
        self.opener.write_text(f'#!/bin/sh\necho "$@" >{self.opened}\n')
        self.opener.chmod(0o755)

    def run_on_terminal(self, *words):
        """Returns the address."""
        ours, theirs = pty.openpty()
        with open(ours) as terminal, subprocess.Popen(
                [os.environ["MAPC"], "serve", "--port", "0", *words], cwd=self.folder,
                env=os.environ | {"PATH": str(self.scratch), "TERM": "xterm"},
                stdout=theirs) as process:
            os.close(theirs)
            address = terminal.readline().strip()
            process.terminate()
            self.assertEqual(process.wait(PATIENCE), 0)
        return address

    def wait_until_opened(self):
        deadline = time.monotonic() + PATIENCE
        while not (self.opened.exists() and self.opened.read_text()):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)
        return self.opened.read_text().strip()

    def test_it_is_opened_only_on_a_terminal_and_unless_forbidden(self):
        self.opener.write_text(self.opener.read_text().replace(">", ">>"))
        self.run_on_terminal("--no-open")
        Server(self, self.folder, wrapper=["env", f"PATH={self.scratch}"]).stop()
        self.assertEqual(self.run_on_terminal(), self.wait_until_opened())

    def test_it_is_not_waited_for(self):
        os.mkfifo(self.opened)  # so the script lasts until this is read
        self.assertEqual(self.run_on_terminal(), self.opened.read_text().strip())

    def test_having_none_is_no_error(self):
        self.opener.unlink()
        self.assertIn("?token=", self.run_on_terminal())


class Answers(Project):
    def setUp(self):
        super().setUp()
        self.server = self.serve()

    def get(self, target):
        return self.server.request("GET", target + "&token=TOKEN")

    def test_the_page_holds_neither_the_token_nor_the_map(self):
        reply = self.get("/?")
        self.assertEqual(reply.headers["Content-Type"], "text/html; charset=utf-8")
        self.assertIn(b"connect-src 'self'", reply.body)
        for secret in [self.server.token, str(self.folder), "Entre R"]:
            self.assertNotIn(secret.encode(), reply.body)

    def test_a_state_that_is_known_is_not_sent_again(self):
        target = f"/state?known={self.server.state()['serial']}"
        self.assertEqual(self.get(target)[::2], (204, b""))
        after = self.server.act("edit", words=RENAME)["state"]
        self.assertEqual(json.loads(self.get(target).body), after)

    def test_the_state_tells_of_a_line_and_its_cost(self):
        words = ["split", "troy", {"option": "key"}, "ida"]
        state = self.server.act("edit", words=words)["state"]
        [line] = state["lines"]
        self.assertEqual((line["words"], line["issued"], line["retired"]),
                         ("split troy --key ida", ["location/ida"], []))
        self.assertIn("ida", line["did"][0])
        self.assertEqual(state["cost"][0], {"issued": 1, "retired": 0, "dormant": 0, "woken": 0})
        self.assertEqual([state[name] for name in ["title", "revision", "isDrafted", "canApply"]],
                         ["work", 1, True, True])
        before, after = (self.get(f"/map?id={state[name]}") for name in ["before", "after"])
        self.assertEqual((before.status, after.status), (200, 200))
        self.assertNotEqual(before.body, after.body)
        undone = self.server.act("undo", line=line["number"])["state"]
        self.assertEqual((undone["lines"], undone["redo"]), ([], line["words"]))
        self.assertEqual(self.server.act("redo")["state"]["lines"], [line])

    def test_a_name_stays_text(self):
        for name in ["--key", '"; split troy # \\', "</script><b>東京 \u2028$(x)"]:
            self.assertEqual(self.server.act("edit", words=[*RENAME[:2], name])["outcome"], "done")
            self.assertEqual(self.server.act("apply")["outcome"], "done")
            found = mapc(self.folder, "query", "build/map.pack", "--key", "troy", "--json")
            self.assertEqual(json.loads(found.stdout)["name"], name)
        self.assertEqual(len(self.lines()), 3)
