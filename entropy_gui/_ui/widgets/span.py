"""Zoom and pan the visible part of an axis that runs from 0 to 1."""

Span = tuple[float, float]
WHOLE_SPAN = (0.0, 1.0)


def _placed(low: float, width: float) -> Span:
    if width > 0.999:
        return WHOLE_SPAN
    low = min(max(low, 0.0), 1 - width)
    return low, low + width


def zoomed(span: Span, factor: float, along: float, narrowest: float) -> Span:
    """Return a span `factor` times as wide. What lies a share `along` of the way across stays in its place."""
    low, width, along = span[0], span[1] - span[0], min(max(along, 0.0), 1.0)
    wanted = max(width * factor, narrowest)
    return _placed(low + along * (width - wanted), wanted)


def panned(span: Span, share: float) -> Span:
    """Return the span moved by a share of its own width."""
    return _placed(span[0] + share * (span[1] - span[0]), span[1] - span[0])
