"""A Hurkle bot that plays legally, and badly. Improve choose_guess.

Usage: python3 bot.py [HOST [PORT]]
It plays five games alone, or the match if one is running.
"""

import json
import random
import socket
import sys

NAME = "Bot"  # put your own here; each run adds a number
Hint = tuple[int, int, str]  # row, column, and a direction such as "northeast"


def choose_guess(rows: int, columns: int, hints: list[Hint]) -> tuple[int, int]:
    """IMPROVE THIS. It ignores the hints: use them, and four guesses always do."""
    return random.randrange(rows), random.randrange(columns)


def main(host: str = "localhost", port: str = "2323") -> None:
    server = socket.create_connection((host, int(port)))
    server.sendall(b"json\n")
    name, games_left, in_match, size = "", 5, False, (0, 0)
    hints: list[Hint] = []
    for line in server.makefile(encoding="utf-8"):
        if not line.startswith("{"):
            continue  # the greeting, which comes before JSON mode begins
        message = json.loads(line)
        kind, ask, answer = message["type"], message.get("ask"), None
        if kind == "welcome":
            name = message["name"]
        elif kind == "match":
            in_match = message["game"] == "hurkle"
        elif kind == "board":
            size, hints = (message["rows"], message["columns"]), []
        elif kind == "hint":
            hints.append((message["row"], message["column"], message["direction"]))
        elif kind == "result":
            print(f"{name}: found {message['found']}, points {message['points']}")
        elif kind == "goodbye" or (kind == "error" and not name):
            print(message["message"])
            return
        elif ask == "name":
            answer = f"{NAME} {random.randrange(1_000_000)}"
        elif ask == "rejoin_code":
            answer = ""  # that name is taken, so go back for another
        elif ask == "guess":
            answer = "{} {}".format(*choose_guess(*size, hints))
        elif ask == "hide":
            answer = "random"
        elif ask == "command":
            answer = "play" if in_match else "hurkle" if games_left else "quit"
            games_left, in_match = 0 if in_match else games_left - 1, False
        if answer is not None:
            server.sendall(f"{answer}\n".encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
