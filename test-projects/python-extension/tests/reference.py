"""What edges.detect() computes, on the CPU."""

# Small whole numbers, so that every precision gives the exact result.
IMAGE = [[float((3 * y * y + 7 * x + x * y) % 11) for x in range(23)] for y in range(17)]
WEIGHTS = [[1.0, 0.0, -1.0], [2.0, 1.0, -3.0]]


def detect(image: list[list[float]], weights: list[list[float]]) -> list[float]:
    taps = [(i, j, weight) for i, row in enumerate(weights) for j, weight in enumerate(row)]
    return [
        max(0.0, sum(weight * image[y + i][x + j] for i, j, weight in taps))
        for y in range(len(image) - len(weights) + 1)
        for x in range(len(image[0]) - len(weights[0]) + 1)
    ]
