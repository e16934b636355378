"""The doctor's visit to the Mini App's address, which is an HTTPS proxy on loopback."""

import ssl
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from config.settings import Settings
from tests.tgbot.transports.telegram.running import GM, Running
from tests.tgbot.transports.web.browser import free_port
from tgbot.app.doctor import examine


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name, day = x509.Name.from_rfc4514_string("CN=loopback"), timedelta(days=1)
    address = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    pem, signed = serialization.Encoding.PEM, draft.add_extension(address, False)
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    path = tmp_path / "loopback.pem"
    path.write_bytes(private + signed.sign(key, hashes.SHA256()).public_bytes(pem))
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(path))
    return path


@contextmanager
def proxy(certificate, port):
    """With no port to pass requests on to, it answers by itself."""

    class Passing(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response_only(200)
            if port:
                connection = HTTPConnection("127.0.0.1", port)
                connection.request("HEAD", self.path)
                for header in connection.getresponse().getheaders():
                    self.send_header(*header)
                connection.close()
            self.end_headers()

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    with HTTPServer(("127.0.0.1", 0), Passing) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"https://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_the_address_and_the_registration(tmp_path, telegram, certificate, monkeypatch):
    port, bot = free_port(), Running(tmp_path, telegram)

    def about(words, url):
        settings = Settings(_env_file=None, **bot.defaults, web_url=url, web_port=port)
        return "".join(verdict.value for verdict, text in examine(settings, None) if words in text)

    nowhere = f"https://127.0.0.1:{free_port()}"
    assert about("Configure Mini App", nowhere) == "✗"
    telegram.me |= {"has_main_web_app": True}
    assert about("зарегистрировано", nowhere) == "✓"
    assert about("запустите бота", nowhere) == "!"
    with proxy(certificate, port) as ours, proxy(certificate, None) as another:
        bot.start(web_url=ours, web_port=port)
        try:
            telegram.group(GM).ask(GM, "/start")
            assert about("открывается", ours) == "✓"
            assert about("отвечает не бот", another) == "✗"
            assert about("никто не отвечает", nowhere) == "✗"
            monkeypatch.delenv("REQUESTS_CA_BUNDLE")
            assert about("сертификата", ours) == "✗"
        finally:
            bot.stop()
