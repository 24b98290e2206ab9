# SPDX-License-Identifier: GPL-3.0-or-later
"""Exact geometry of finite POMDPs."""

from ._core import *
from ._core import __version__ as __version__
