"""What the server turns away, and that it goes on serving afterwards."""
import json
import socket
from pathlib import Path

from project import Project
from served import PATIENCE
from workshop import snapshot

MAX_BODY = 16 << 20
JSON = {"Content-Type": "application/json"}
ENDPOINTS = [("GET", "/"), ("GET", "/state"), ("GET", "/map"), ("POST", "/edit"),
             ("POST", "/undo"), ("POST", "/redo"), ("POST", "/apply")]


class Guarded(Project):
    """After each test, no file has changed and the state is still served."""

    def setUp(self):
        super().setUp()
        self.server = self.serve()
        self.seen = self.server.state()["version"]
        self.edit = self.body(words=["rename", "troy", "Ilion"])
        self.files = snapshot(self.folder)

    def tearDown(self):
        self.assertEqual(self.server.state()["version"], self.seen)
        self.assertEqual(snapshot(self.folder), self.files)

    def body(self, **fields):
        return json.dumps({"seen": self.seen} | fields).encode()

    def connect(self):
        client = socket.create_connection(("127.0.0.1", self.server.port), PATIENCE)
        self.addCleanup(client.close)
        return client

    def head(self, *more):
        return "\r\n".join([f"POST /edit?token={self.server.token} HTTP/1.1",
                            f"Host: 127.0.0.1:{self.server.port}",
                            "Content-Type: application/json", *more, "", ""]).encode()

    def status_of(self, sent):
        """None if the server hangs up."""
        client = self.connect()
        try:
            client.sendall(sent)
            answer = client.recv(12)
        except ConnectionError:
            return None
        return int(answer[9:]) if answer else None


class Access(Guarded):
    def test_it_listens_on_loopback_only(self):
        process = Path("/proc", str(self.server.process.pid))
        own = {str(path.readlink()) for path in (process / "fd").iterdir() if path.exists()}
        rows = [line.split() for table in (process / "net").glob("tcp*")
                for line in table.read_text().splitlines()[1:]]
        listening = [row[1] for row in rows if f"socket:[{row[9]}]" in own and row[3] == "0A"]
        self.assertEqual(listening, [f"0100007F:{self.server.port:04X}"])

    def test_every_request_needs_the_token(self):
        token = self.server.token
        wrong = ["", "?token", "?token=", f"?token={token[:-1]}", f"?token={token}0",
                 f"?token={token}%00", f"?token={token[:-1]}g", f"?token=g{token[1:]}",
                 f"?other={token}"]
        for method, path in [*ENDPOINTS, ("GET", "/map.json")]:
            for query in wrong:
                reply = self.server.request(method, path + query, self.edit, JSON)
                self.assertEqual(reply.status, 403, path + query)
                self.assertIn(b"address that mapc serve printed", reply.body)
                self.assertNotIn(token.encode(), reply.body)

    def test_a_foreign_host_or_origin_is_refused_even_with_the_token(self):
        port = self.server.port
        names = [f"example.test:{port}", f"localhost.example.test:{port}", "127.0.0.1",
                 f"127.0.0.1:{port}0", f"localhost:{port}.example.test", ""]
        origins = [f"http://{name}" for name in names] + ["null", f"https://localhost:{port}"]
        for headers in [{"Host": name} for name in names] + [{"Origin": one} for one in origins]:
            for method, path in ENDPOINTS:
                reply = self.server.request(method, path + "?token=TOKEN", self.edit,
                                            JSON | headers)
                self.assertEqual(reply.status, 403, (path, headers))
        without_host = f"GET /state?token={self.server.token} HTTP/1.0\r\n\r\n"
        self.assertEqual(self.status_of(without_host.encode()), 403)

    def test_both_of_its_own_names_are_taken(self):
        for name in [f"127.0.0.1:{self.server.port}", f"localhost:{self.server.port}"]:
            headers = {"Host": name, "Origin": f"http://{name}"}
            self.assertEqual(self.server.request("GET", "/?token=TOKEN", None, headers).status, 200)

    def test_no_file_is_served(self):
        for path in ["/map.json", "/keys.jsonl", "/build/map.pack", "/../work/map.json",
                     "/%2e%2e/work/map.json", f"/{self.folder}/map.json", "/state/"]:
            self.assertEqual(self.server.request("GET", path + "?token=TOKEN").status, 404, path)
        for query in ["", "&id=", "&id=map.json"]:
            self.assertEqual(self.server.request("GET", "/map?token=TOKEN" + query).status, 404)

    def test_each_path_has_one_method(self):
        for right, path in ENDPOINTS:
            for method in {"GET", "POST", "PUT", "DELETE", "OPTIONS"} - {right}:
                reply = self.server.request(method, path + "?token=TOKEN", self.edit, JSON)
                self.assertEqual((reply.status, reply.headers["Allow"]), (405, right))

    def test_a_post_must_be_json(self):
        for kind in ["text/plain", "application/x-www-form-urlencoded", "application/jsonp",
                     "text/plain; application/json", None]:
            headers = {"Content-Type": kind} if kind else {}
            reply = self.server.request("POST", "/edit?token=TOKEN", self.edit, headers)
            self.assertEqual(reply.status, 415, kind)
        headers = {"Content-Type": "application/json; charset=utf-8"}
        reply = self.server.request("POST", "/redo?token=TOKEN", self.body(), headers)
        self.assertEqual(json.loads(reply.body)["outcome"], "refused")

    def test_no_answer_is_kept_sniffed_framed_or_shared(self):
        expected = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff",
                    "Referrer-Policy": "no-referrer", "X-Frame-Options": "DENY",
                    "Content-Security-Policy": "frame-ancestors 'none'",
                    "Cross-Origin-Resource-Policy": "same-origin",
                    "Access-Control-Allow-Origin": None}
        for target in ["/?token=TOKEN", "/state?token=TOKEN", "/map?token=TOKEN", "/"]:
            headers = self.server.request("GET", target).headers
            self.assertEqual({name: headers[name] for name in expected}, expected)


class Bodies(Guarded):
    def test_a_malformed_one_is_told_why(self):
        def words(text):
            return self.body(words=["rename", "troy", "X"]).replace(b'"X"', text)

        for action, body, reason in [
                ("edit", b"", "ends too early"), ("edit", b"[]", "expected an object"),
                ("edit", self.edit[:-1], "ends too early"), ("edit", self.edit * 2, "more text"),
                ("redo", b"{}", '"seen" is missing'), ("redo", b'{"seen": 1}', "expected text"),
                ("redo", b'{"seen": "a", "seen": "b"}', "twice"),
                ("edit", self.body(), 'needs "words"'), ("edit", self.body(words=[]), "needs"),
                ("edit", self.body(words="split troy"), "expected a list"),
                ("edit", words(b"7"), "expected text"), ("edit", words(b'"\xff"'), "not UTF-8"),
                ("edit", words(rb'"a\u0000b"'), "bad escape"),
                ("edit", words(rb'"\ud800"'), "bad escape"),
                ("edit", words(b'"a\0b"'), "closing quote"),
                ("edit", words(b"[" * 9999), "expected text"),
                *(("edit", words(option), "expected an option") for option in [
                    b"{}", b'{"option": ""}', b'{"option": "key a"}', b'{"name": "key"}',
                    b'{"option": "key", "option": "name"}']),
                *(("undo", self.body(line=line), "number") for line in [0, -1, 1.5, 1 << 32]),
                ("apply", self.body(retireNames=1), "true or false"),
                ("apply", self.edit, "no such field"), ("undo", self.body(lnie=1), "no such")]:
            reply = self.server.post(action, body)
            self.assertEqual(reply.status, 400, body[:200])
            self.assertIn(reason, reply.body.decode(), body[:200])

    def assert_refused(self, words, message):
        answer = self.server.act("edit", words=words)
        self.assertEqual(answer["outcome"], "refused")
        self.assertIn(message, answer["diagnostics"][0]["message"])

    def test_a_word_cannot_start_another_line(self):
        for code in "\n\r\t\x1b\x7f\x85":
            self.assert_refused(["rename", "troy", f"A{code}split troy"], "control character")

    def test_no_word_names_a_file(self):
        for verb in ["paint", "Paint"]:
            self.assert_refused([verb, "build/locations.png"], "names a file")

    def test_the_largest_strokes_reach_the_verbs(self):
        keys = [f"location/a_key_of_some_length_{number}" for number in range(34000)]
        self.assert_refused(["kind", *keys, "land"], "a_key_of_some_length_0")
        points = [f"{number % 100},{number % 50}" for number in range(5000)]
        self.assert_refused(["give", "atlantis", {"option": "polygon"}, *points], "atlantis")

    def test_the_limit_is_exact(self):
        self.assertEqual(self.server.post("redo", self.body().ljust(MAX_BODY)).status, 200)
        self.assertEqual(self.status_of(self.head(f"Content-Length: {MAX_BODY + 1}")), 413)

    def test_chunks_do_not_get_round_the_limit(self):
        def chunked(body):
            return self.head("Transfer-Encoding: chunked") + b"%x\r\n%s\r\n0\r\n\r\n" % (
                len(body), body)

        self.assertEqual(self.status_of(chunked(self.body(words=["frobnicate"]))), 200)
        self.assertIsNone(self.status_of(chunked(self.edit.ljust(MAX_BODY + 1))))


class Connections(Guarded):
    def test_a_malformed_head_is_refused(self):
        for sent in [b"\x16\x03\r\n\r\n", b"GET\r\n\r\n", b"GET / HTTP/9.9\r\n\r\n",
                     self.head("Content-Length: many"), self.head("Content-Length: " + "9" * 30),
                     self.head("Cookie: " + "a" * 40000), b"GET /" + b"a" * 40000,
                     self.head("Transfer-Encoding: chunked") + b"zz\r\n"]:
            self.assertIn(self.status_of(sent), [None, 400, 413, 414, 431, 505], sent[:200])

    def test_silent_and_slow_clients_hold_up_nobody(self):
        whole = self.head(f"Content-Length: {len(self.edit)}") + self.edit
        clients = [self.connect() for _ in range(100)]
        for number, client in enumerate(clients):
            client.sendall(whole[:number * (len(whole) - 1) // 99])
        self.server.state()
        for client in clients:
            client.setblocking(False)
            self.assertRaises(BlockingIOError, client.recv, 1)  # it was not timed out first
            client.close()

    def test_it_stops_amid_a_request(self):
        self.connect().sendall(self.head("Content-Length: 999") + self.edit)
        self.server.state()
        self.server.stop()
        self.server = self.serve()
