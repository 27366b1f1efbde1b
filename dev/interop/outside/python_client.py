"""Takes some steps with the official Python client, and prints the answers as JSON.

Usage: python_client.py ADDRESS STEPS MODE, where the first two are JSON as in ../src.
"""

import asyncio
import json
import os
import sys
from urllib.parse import parse_qsl, urljoin, urlsplit


def loopback_only(event, args):
    """Ends the process before it looks up, or connects to, anything but loopback."""
    if event == "socket.connect":
        host = args[1][0]
    elif event == "socket.getaddrinfo":
        host = args[0]
    else:
        return
    if host not in ("127.0.0.1", b"127.0.0.1"):
        print(f"Stopped before connecting to {host}, which is not loopback.", file=sys.stderr)
        os._exit(70)


sys.addaudithook(loopback_only)

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.auth import OAuthClientProvider
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.auth import AuthorizationCodeResult, OAuthClientMetadata


class SignIn:
    """Keeps the client's tokens, and plays its browser at the practice issuer."""

    REDIRECT = "http://127.0.0.1:1/callback"

    def __init__(self, account: str):
        self.account = account
        self.tokens = self.client = self.answer = None

    async def get_tokens(self):
        return self.tokens

    async def set_tokens(self, tokens):
        self.tokens = tokens

    async def get_client_info(self):
        return self.client

    async def set_client_info(self, client):
        self.client = client

    async def browse(self, url: str):
        async with httpx2.AsyncClient() as browser:
            while not url.startswith(self.REDIRECT):
                query = f"?as={self.account}" if "/interaction/" in url else ""
                url = urljoin(url, (await browser.get(url + query)).headers["location"])
        self.answer = AuthorizationCodeResult(**dict(parse_qsl(urlsplit(url).query)))

    async def callback(self):
        return self.answer


def transport_to(address):
    if "url" not in address:
        return StdioServerParameters(**address)
    if "account" in address:
        user = SignIn(address["account"])
        metadata = OAuthClientMetadata(redirect_uris=[user.REDIRECT], token_endpoint_auth_method="none")
        auth = OAuthClientProvider(address["url"], metadata, user, user.browse, user.callback)
        return streamable_http_client(address["url"], http_client=httpx2.AsyncClient(auth=auth, timeout=60))
    headers = {"Authorization": f"Bearer {address['token']}"}
    return streamable_http_client(address["url"], http_client=httpx2.AsyncClient(headers=headers, timeout=60))


def take(client, step):
    if "tool" in step:
        return client.call_tool(step["tool"], step["arguments"])
    if "prompt" in step:
        return client.get_prompt(step["prompt"], step["arguments"])
    if "resource" in step:
        return client.read_resource(step["resource"])
    return getattr(client, f"list_{step['list']}")()


async def main(address, steps, mode):
    async with Client(transport_to(address), mode=mode) as client:
        answers = [await take(client, step) for step in steps]
        dumped = [answer.model_dump(mode="json", by_alias=True, exclude_unset=True) for answer in answers]
        print(json.dumps({"protocol": client.protocol_version, "answers": dumped}))


asyncio.run(main(json.loads(sys.argv[1]), json.loads(sys.argv[2]), sys.argv[3]))
