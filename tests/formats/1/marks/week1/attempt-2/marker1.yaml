format: 1
marks:
  mended:
    cost: {points: 2, hand_in: c69e1cfd1e}
overrides:
  crash: {points: 12.5, status: passed, reason: Oral test., at: "2026-12-26 00:17:33+01:00", hand_in: 3cb63b76ef}
