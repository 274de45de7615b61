"""How to make one channel of several without losing the voice."""

import numpy as np

DEAD = 0.01  # of the strongest channel's power, which is 20 dB below it
OPPOSITE = -0.5  # correlation with the strongest channel


class Channels:
    """Sums over blocks of (sample, channel), in flat memory."""

    def __init__(self, count: int) -> None:
        self.samples, self.sums, self.products = 0, np.zeros(count), np.zeros((count, count))

    def add(self, block: np.ndarray) -> None:
        exact = block.astype(float)
        self.samples += len(exact)
        self.sums += exact.sum(axis=0)
        self.products += exact.T @ exact

    @property
    def weights(self) -> np.ndarray:
        """For the mean of the live channels, each in phase with the strongest."""
        covariance = self.products - np.outer(self.sums, self.sums) / max(1, self.samples)
        power = covariance.diagonal().clip(0)
        strongest = power.argmax()
        live = power >= DEAD * power[strongest]
        opposite = covariance[strongest] < OPPOSITE * np.sqrt(power * power[strongest])
        signs = np.where(opposite, -1, 1) * live
        return signs * signs[live.argmax()] / live.sum()  # the first live one keeps its polarity
