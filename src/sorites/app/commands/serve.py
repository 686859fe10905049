"""Defines `sorites serve` and `sorites mcp`."""

import socket
from ipaddress import ip_address
from typing import Annotated

import typer

from sorites.app import terminal
from sorites.errors import SoritesError, needing

Timeout = Annotated[float, typer.Option(min=0.1, max=86_400, help="Seconds that one request may take.")]


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="With 0, any free one.")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    timeout: Timeout = 15,
    max_bytes: Annotated[int, typer.Option(min=1, help="The largest request, or rulebook.")] = 1_000_000,
    max_upload: Annotated[int, typer.Option(min=1, help="The largest request that holds files.")] = 30_000_000,
) -> None:
    """Serve the workbench, which is a web page, and an HTTP API."""
    with needing("serve", "`sorites serve`"):
        from sorites.app.service.http import Server
        from sorites.app.service.responses import Limits
    from sorites.app.service.isolation import Isolation

    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        raise SoritesError(f"cannot listen on {host}, port {port}: {error}; choose another --port or --host") from error
    address, port = listener.getsockname()[:2]
    name, local = f"[{address}]" if ":" in address else address, ip_address(address).is_loopback
    if not local:
        terminal.warn(["other machines can reach this server, and it asks for no password"])
    # A site whose name is made to resolve to this machine could otherwise use the server from a visitor's browser.
    hosts = [name, host, "localhost"] if local else ["*"]
    isolation = Isolation(timeout)
    typer.echo(f"Sorites is at http://{name}:{port}/ (Ctrl-C stops it)")
    Server(isolation, Limits(max_bytes, max(max_bytes, max_upload)), hosts).run([listener])


def mcp(timeout: Timeout = 60) -> None:
    """Serve an agent over standard input and output, by the Model Context Protocol."""
    with needing("serve", "`sorites mcp`"):
        from sorites.app.service.mcp import create_server
    from sorites.app.service.isolation import Isolation

    create_server(Isolation(timeout)).run()
