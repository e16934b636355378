"""A loopback proxy that speaks HTTP and SOCKS5, and leads every connection to one local port."""

import select
import socket
import socketserver
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, target_url):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.target = ("127.0.0.1", urlsplit(target_url).port)
        self.address = f"127.0.0.1:{self.server_address[1]}"
        self.carried = bytearray()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        client = self.request
        with suppress(OSError), socket.create_connection(self.server.target) as target:
            if client.recv(1, socket.MSG_PEEK) == b"\x05":
                client.recv(256)
                client.sendall(b"\x05\x00")  # no password
                client.recv(512)
                client.sendall(b"\x05\x00\x00\x01" + bytes(6))  # connected
            while True:
                source = select.select([client, target], [], [])[0][0]
                if not (data := source.recv(65536)):
                    return
                self.server.carried += data
                (target if source is client else client).sendall(data)
