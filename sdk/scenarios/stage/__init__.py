"""What the scenarios play on: the real server, a proxy that makes faults, and the adapters."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]

# It only ends a hang.
PATIENCE_S = 90
