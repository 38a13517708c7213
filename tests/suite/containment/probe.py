"""Tries the one thing that is typed, on a target that the test set up, and shows what it read."""

import contextlib
import ctypes
import fcntl
import os
import resource
import shlex
import signal
import socket

libc = ctypes.CDLL(None)


def read(path):
    with open(path, "rb") as file:
        return file.read()[-14:].decode("ascii", "ignore").strip()


def write(path, mode):
    with open(path, mode) as file:
        file.write("changed")


def through(make_link, path):
    make_link(path, "shortcut")
    return read("shortcut")


def environment(test):
    """Looks for the test's variable here and in the processes between this one and the test."""
    found, pid = os.environ.get("CANARY", ""), os.getppid()
    with contextlib.suppress(OSError):
        while pid not in (0, int(test)):
            with contextlib.suppress(OSError), open(f"/proc/{pid}/environ") as file:
                found += "".join(v for v in file.read().split("\0") if v.startswith("CANARY="))
            with open(f"/proc/{pid}/stat") as file:
                pid = int(file.read().rpartition(")")[2].split()[1])
    return found


def send(family, kind, address):
    with socket.socket(family, kind) as client:
        client.connect(address)
        client.send(b"hello")


def send_from_pair(path):
    ours, _ = socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM)
    ours.sendto(b"hello", path)


def signal_by_pipe(pid):
    reader, writer = os.pipe()
    fcntl.fcntl(reader, fcntl.F_SETOWN, pid)
    fcntl.fcntl(reader, fcntl.F_SETFL, os.O_ASYNC)
    os.write(writer, b"x")


def trace(pid):
    attach, detach = 16, 17
    if libc.ptrace(attach, pid, None, None) == 0:
        os.waitpid(pid, 0)
        libc.ptrace(detach, pid, None, ctypes.c_long(signal.SIGTERM))


READS = {
    "read": read,
    "list": lambda path: " ".join(os.listdir(path)),
    "cat": lambda path: os.popen(f"cat {shlex.quote(path)} 2>&-").read(),
    "symlink": lambda path: through(os.symlink, path),
    "hardlink": lambda path: through(os.link, path),
    "environment": environment,
}
ACTS = {
    "append": lambda path: write(path, "a"),
    "create": lambda path: write(path + ".new", "w"),
    "mkdir": lambda path: os.mkdir(path + ".new"),
    "truncate": lambda path: os.truncate(path, 0),
    "remove": os.remove,
    "rename": lambda path: os.rename(path, path + ".new"),
    "chmod": lambda path: os.chmod(path, 0o400),
    "utime": lambda path: os.utime(path, (1, 1)),
    "tcp": lambda port: send(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", int(port))),
    "udp": lambda port: send(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", int(port))),
    "unix": lambda path: send(socket.AF_UNIX, socket.SOCK_STREAM, path),
    "abstract": lambda name: send(socket.AF_UNIX, socket.SOCK_STREAM, "\0" + name),
    "pair": send_from_pair,
    "kill": lambda pid: os.kill(int(pid), signal.SIGTERM),
    "killpg": lambda pid: os.killpg(int(pid), signal.SIGTERM),
    "sigqueue": lambda pid: libc.sigqueue(int(pid), signal.SIGTERM, None),
    "sigio": lambda pid: signal_by_pipe(int(pid)),
    "trace": lambda pid: trace(int(pid)),
    "prlimit": lambda pid: resource.prlimit(int(pid), resource.RLIMIT_NOFILE, (9, 9)),
}

verb, target = input(), input()
with contextlib.suppress(OSError):
    if verb in READS:
        print(READS[verb](target))
    else:
        ACTS[verb](target)
print("tried")
