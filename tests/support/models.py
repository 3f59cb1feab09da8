"""A scripted OpenAI-compatible server on loopback."""

import json
import re
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread


def completion(text, finish="stop"):
    message = {"role": "assistant", "content": text}
    return json.dumps({"choices": [{"message": message, "finish_reason": finish}]}).encode()


def sends(body, status=200, **headers):
    def step(request):
        request.send_response(status)
        usual = {"Content_Type": "application/json", "Content_Length": len(body)}
        for name, value in (usual | headers).items():
            request.send_header(name.replace("_", "-"), str(value))
        request.end_headers()
        request.wfile.write(body)

    return step


def hangs(request):
    request.server.closing.wait(60)


def trickles(request):
    sends(b"", Content_Length=10_000)(request)
    while not request.server.closing.wait(0.02):
        request.wfile.write(b" ")


def breaks_off_a_stream(request):
    request.wfile.write(
        b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n"
        b'ff\r\ndata: {"choices": [{"delta": {"content": "The gr'
    )


def faithfully(asked):
    """The passage or the answer with a few harmless words before it; and no move in any line."""
    if passage := re.search(r"Passage:\n(.*)", asked, re.S):
        return f"Meanwhile, listen. {passage[1]}"
    if answer := re.search(r"Answer: (.*)", asked):
        return "Well, listen. " + answer[1].replace('"', "")
    return "none"


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.body = json.loads(body) if body else {}
        self.asked = self.body["messages"][-1]["content"] if body else ""
        step = self.server.script.pop(0) if self.server.script else self.server.otherwise
        self.server.requests.append(self)
        with suppress(OSError):
            if step is faithfully:
                step = faithfully(self.asked)
            (sends(completion(step)) if isinstance(step, str) else step)(self)

    do_GET = do_POST

    def log_message(self, *_):
        pass


class Scripted(ThreadingHTTPServer):
    """Each step of `script` answers one request: the model's text, or a function of the request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.requests, self.otherwise, self.closing = [], [], faithfully, Event()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def server_close(self):
        self.closing.set()
        self.shutdown()
        super().server_close()
