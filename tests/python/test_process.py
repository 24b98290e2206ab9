# SPDX-License-Identifier: GPL-3.0-or-later
"""The module as a guest in someone else's process."""

import subprocess
import sys
import unittest

# Gives GMP and FLINT the C library's allocator, as another library might.
ALLOCATORS = """
import ctypes, ctypes.util
libc = ctypes.CDLL(None)
gmp, flint = (ctypes.CDLL(ctypes.util.find_library(name)) for name in ("gmp", "flint"))
def allocators():
    slots = [ctypes.c_void_p() for _ in range(7)]
    gmp.__gmp_get_memory_functions(*map(ctypes.byref, slots[:3]))
    flint.__flint_get_memory_functions(*map(ctypes.byref, slots[3:]))
    return [slot.value for slot in slots]
gmp.__gmp_set_memory_functions(libc.malloc, None, None)
flint.__flint_set_memory_functions(libc.malloc, libc.calloc, libc.realloc, libc.free)
before = allocators()
import pomgeo
print(pomgeo.solve(pomgeo.reset_chain(2)).status, allocators() == before)
"""

# The interpreter's exit is slow here, so that each thread asks for the GIL during it.
DAEMONS = """
import sys, threading, time
from fractions import Fraction
import pomgeo
hard = pomgeo.random_model(80, 10, 4, successors=2)
def repeat(call):
    while True:
        call()
for call in (
    lambda: pomgeo.solve(hard, time_limit=1e6),
    lambda: pomgeo.random_model(20),
    lambda: pomgeo.Model([[[1] + [Fraction(0)] * 99]] * 100),
):
    threading.Thread(target=repeat, args=(call,), daemon=True).start()
class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.3)
sys.slow = Slow()
time.sleep(0.3)
sys.exit(7)
"""

IGNORED = """
import os, signal, threading
signal.signal(signal.SIGINT, signal.SIG_IGN)
import pomgeo
hard = pomgeo.random_model(80, 10, 4, successors=2)
threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
print(pomgeo.solve(hard, time_limit=0.4).status)
os.kill(os.getpid(), signal.SIGINT)
"""


def outcome(script):
    run = subprocess.run(
        [sys.executable, "-c", script],
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    return run.returncode, run.stdout, run.stderr


class Process(unittest.TestCase):
    def test_other_allocators_stay(self):
        self.assertEqual(outcome(ALLOCATORS), (0, "optimal True\n", ""))

    def test_daemon_threads_let_the_interpreter_exit(self):
        self.assertEqual(outcome(DAEMONS), (7, "", ""))

    def test_an_ignored_interrupt_stays_ignored(self):
        self.assertEqual(outcome(IGNORED), (0, "enclosed\n", ""))
