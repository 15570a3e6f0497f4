"""A Hurkle bot that plays legally, and badly, over a socket. Improve choose_guess.

Usage: python3 bot.py [HOST [PORT [NAME]]]
On Windows, write py for python3.
It plays five games alone, or the match if one is running. With your name it plays as
your own bot, and asks for your rejoin code unless HURKLEHALL_CODE holds it. Without a
name, each run is a new player.
"""

import getpass
import json
import os
import random
import socket
import sys

NAME = "Bot"  # for a run without a code, which adds a number
Hint = tuple[int, int, str]  # row, column, and a direction such as "northeast"
# A pause, a clock or the end of a match can come just before a guess arrives.
HARMLESS = ("paused", "not_your_turn", "no_match", "no_seat", "finished")


def choose_guess(rows: int, columns: int, hints: list[Hint]) -> tuple[int, int]:
    """IMPROVE THIS. It ignores the hints: use them, and four guesses always do."""
    return random.randrange(rows), random.randrange(columns)


def main(host: str = "localhost", port: str = "2323", owner: str = "") -> None:
    code = ""
    if owner:  # The code is no argument, because other users can see those.
        code = os.environ.get("HURKLEHALL_CODE") or getpass.getpass("Rejoin code: ")
        if not code:
            sys.exit("A name needs its rejoin code.")
    server = socket.create_connection((host, int(port)))
    sent, awaits_reply = "json bot" if code else "json", True
    server.sendall(f"{sent}\n".encode())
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
        elif kind == "board" and message["game"] == "hurkle":
            size = message["rows"], message["columns"]
            hints = [
                (g["row"], g["column"], g["direction"]) for g in message["guesses"]
            ]
        elif kind == "hint":
            hints.append((message["row"], message["column"], message["direction"]))
        elif kind == "result" and message["game"] == "hurkle":
            print(f"{name}: found {message['found']}, points {message['points']}")
            size = (0, 0)
        elif kind == "goodbye":
            print(message["message"])
            return
        elif kind == "error":
            print(f"The server refused {sent!r}: {message['message']}", file=sys.stderr)
            too_late = message["code"] == "unknown_command" and size == (0, 0)
            if message["code"] not in HARMLESS and not too_late:
                sys.exit(1)
        elif kind != "prompt" or (awaits_reply and not message["reply"]):
            continue  # other news, or a prompt from before our last line arrived
        elif ask == "name":
            answer = owner or f"{NAME} {random.randrange(1_000_000)}"
        elif ask == "rejoin_code":
            answer = code  # if empty, the name is taken, so go back for another
        elif ask == "guess":
            answer = "{} {}".format(*choose_guess(*size, hints))
        elif ask == "hide":
            answer = "random"
        elif ask == "command":
            answer = "play" if in_match else "hurkle" if games_left else "quit"
            games_left, in_match = 0 if in_match else games_left - 1, False
        elif ask == "wait":
            awaits_reply = False
        else:
            answer = "menu"  # leave another game that an earlier run did not finish
        if answer is not None:
            # An error prints this, and must not show a code.
            sent = "the code" if ask == "rejoin_code" else answer
            awaits_reply = True
            server.sendall(f"{answer}\n".encode())
    sys.exit("The server closed the connection.")


if __name__ == "__main__":
    if len(sys.argv) > 4:
        sys.exit("Usage: python3 bot.py [HOST [PORT [NAME]]]")
    main(*sys.argv[1:])
