"""A SOCKS proxy and a certificate of one's own, on loopback."""

import datetime
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


@contextmanager
def dead_address():
    """Reserved for the length of the block, and nobody listens on it."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{reserved.getsockname()[1]}"


def _pipe(source, target):
    with suppress(OSError):
        while data := source.recv(65536):
            target.sendall(data)
        target.shutdown(socket.SHUT_WR)


class _Socks(socketserver.StreamRequestHandler):
    rbufsize = 0

    def handle(self):
        read = self.rfile.read
        read(read(2)[1])  # the ways to log in
        self.wfile.write(b"\5\0")
        assert read(4)[3] == 3, "the name must be left for the proxy to look up"
        self.server.names.append(read(read(1)[0]).decode())
        read(2)
        with socket.create_connection(("127.0.0.1", self.server.target)) as upstream:
            self.wfile.write(b"\5\0\0\1" + bytes(6))
            threading.Thread(target=_pipe, args=(self.connection, upstream), daemon=True).start()
            _pipe(upstream, self.connection)


@contextmanager
def socks_proxy(target_url):
    """RFC 1928, without a login. Every connection goes to `target_url`; `names` are those asked for."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Socks) as proxy:
        proxy.daemon_threads, proxy.names, proxy.target = True, [], urlsplit(target_url).port
        proxy.address = f"127.0.0.1:{proxy.server_address[1]}"
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()


def write_certificate(path, *hosts):
    """A self-signed certificate for 127.0.0.1 and `hosts`, with its key."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "A firm's proxy")])
    names = [x509.IPAddress(ip_address("127.0.0.1")), *map(x509.DNSName, hosts)]
    day = datetime.timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    certificate = builder.add_extension(x509.SubjectAlternativeName(names), False).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + private)
    return path
