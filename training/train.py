"""Train the network that reads a Sudoku's cells, from fonts alone, and write its weights into the package.

On Debian 12, with PyTorch and the extra `photo` installed:

    python training/train.py FOLDER

The font packages that `cells.py` names are downloaded into FOLDER and unpacked there. Nothing is installed. The seed is
fixed, so the same fonts, libraries and processor give the same weights.
"""

import itertools
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import torch
from cells import HAND_PACKAGES, PRINT_PACKAGES, Painter
from torch import nn
from torch.nn import functional

from puzzles.sudoku.photo.network import CAGE, DIGITS, KINDS, POOLED, SIDE, WEIGHTS

SEED, EXAMPLES, EPOCHS, BATCH = 1, 200_000, 5, 128
CHANNELS, HIDDEN = (1, 16, 32, 48, 64), 128


def unpack_fonts(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for package in PRINT_PACKAGES + HAND_PACKAGES:
        if not (folder / package).exists():
            subprocess.run(["apt-get", "download", package], cwd=folder, check=True)
            subprocess.run(["dpkg", "-x", next(folder.glob(f"{package}_*.deb")), folder / package], check=True)


def new_network() -> nn.Sequential:
    layers: list[nn.Module] = []
    for before, after, pooled in zip(CHANNELS, CHANNELS[1:], POOLED, strict=False):
        layers += [nn.Conv2d(before, after, 3, padding=1, bias=False), nn.BatchNorm2d(after)]
        layers += [nn.MaxPool2d(2), nn.ReLU()] if pooled else [nn.ReLU()]
    features = CHANNELS[-1] * (SIDE >> sum(POOLED)) ** 2
    return nn.Sequential(*layers, nn.Flatten(), nn.Linear(features, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, CAGE + 1))


def loss_of(scores: torch.Tensor, kinds: torch.Tensor, digits: torch.Tensor, caged: torch.Tensor) -> torch.Tensor:
    return (
        functional.cross_entropy(scores[:, KINDS], kinds, label_smoothing=0.002)
        + functional.cross_entropy(scores[:, DIGITS], digits - 1, ignore_index=-1, label_smoothing=0.002)
        + functional.binary_cross_entropy_with_logits(scores[:, CAGE], caged.float())
    )


def train(network: nn.Sequential, pictures: torch.Tensor, labels: list[torch.Tensor]) -> None:
    batches = len(pictures) // BATCH
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 4e-3, total_steps=EPOCHS * batches, pct_start=0.15)
    for epoch in range(EPOCHS):
        total = 0.0
        for batch in torch.randperm(len(pictures)).split(BATCH)[:batches]:
            with torch.autocast("cpu", torch.bfloat16):
                scores = network(pictures[batch, None].float())
            loss = loss_of(scores.float(), *(label[batch] for label in labels))
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()
            total += loss.item()
        print(f"Epoch {epoch + 1}: loss {total / batches:.4f}", flush=True)


def weights_of(network: nn.Sequential) -> list[np.ndarray]:
    """A matrix and a bias for each layer, as `network.py` multiplies them: rows, then columns, then channels."""
    network.eval()
    arrays = []
    for layer, following in itertools.pairwise(network):
        if isinstance(layer, nn.Conv2d):
            fused = nn.utils.fuse_conv_bn_eval(layer, following)
            arrays += [fused.weight.permute(2, 3, 1, 0).flatten(0, 2), fused.bias]
    hidden, last = network[-3], network[-1]
    arrays += [hidden.weight.reshape(HIDDEN, CHANNELS[-1], -1).permute(2, 1, 0).flatten(0, 1), hidden.bias]
    arrays += [last.weight.T, last.bias]
    return [array.detach().numpy().astype(np.float16) for array in arrays]


def main(folder: Path) -> None:
    torch.manual_seed(SEED)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    unpack_fonts(folder)
    painter = Painter(folder, SEED)
    examples = [painter.example() for _ in range(EXAMPLES)]
    pictures, *labels = (torch.from_numpy(np.array(column)) for column in zip(*examples, strict=True))
    network = new_network().to(memory_format=torch.channels_last)
    train(network, pictures, labels)
    np.savez_compressed(WEIGHTS, *weights_of(network))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
