"""Extract a speech encoder's layers, each averaged over time. This needs the extra `pretrained`."""

import functools
import hashlib
import io
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from analysis.audio import decoding
from analysis.audio.decoding import SAMPLE_RATE
from analysis.base.errors import InputError

WEIGHTS = "model.safetensors"  # plain arrays; the older format is a pickle
FILES = ["config.json", "preprocessor_config.json", WEIGHTS]
LONGEST = 30 * SAMPLE_RATE  # samples in one pass; Whisper has no position embeddings beyond


@dataclass(frozen=True)
class Encoder:
    """An encoder of the Whisper or wav2vec family, given by its Hugging Face name or its folder."""

    model: str
    FEATURE_SET = "layer means"

    @property
    def EXTRACTOR(self) -> str:  # noqa: N802 (as the other extractors have it)
        """Return the SHA-256 of the weights, which serves as the extractor's version."""
        return f"weights {_digest(self.model)}"

    def names(self) -> list[str]:
        """Return a name for each unit of each layer, in the order in which `extract` gives them."""
        config = json.loads((_folder(self.model) / FILES[0]).read_text("utf-8"))
        layers = config.get("encoder_layers") or config["num_hidden_layers"]
        units = config.get("d_model") or config["hidden_size"]
        return [f"layer {layer + 1}, {unit}" for layer in range(layers) for unit in range(units)]

    def extract(self, copy: bytes) -> np.ndarray:
        """Return the layer means of a standardised FLAC copy, as one row."""
        return self.of_samples(decoding.read(io.BytesIO(copy)))

    def of_samples(self, samples: np.ndarray) -> np.ndarray:
        """Return the layer means of 16 kHz samples, as one row.

        A clip of more than 30 seconds is encoded in equal pieces, which are averaged.
        """
        pieces = np.array_split(samples, -(-len(samples) // LONGEST))
        return np.mean([_layer_means(self.model, piece) for piece in pieces], axis=0)[None]


@functools.cache
def _folder(model: str) -> Path:
    """Return the folder with the model's files, which are downloaded unless it is a local one."""
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    disable_progress_bars()
    try:
        is_local = Path(model).is_dir()
        folder = Path(model if is_local else snapshot_download(model, allow_patterns=FILES))
    except Exception as error:  # the hub's client passes on the errors of its HTTP library
        raise InputError(
            f'The encoder "{model}" is no folder, and the hub did not give it.'
        ) from error
    if lacking := [name for name in FILES if not (folder / name).is_file()]:
        raise InputError(f'The encoder "{model}" has no {lacking[0]}.')
    return folder


@functools.cache
def _digest(model: str) -> str:
    with (_folder(model) / WEIGHTS).open("rb") as weights:
        return hashlib.file_digest(weights, "sha256").hexdigest()


@functools.cache
def _loaded(model: str) -> tuple[Any, Any]:
    """Return the model's preprocessor and its encoder network."""
    import torch
    import transformers

    torch.set_num_threads(1)  # each core has a process of its own
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    folder = _folder(model)
    network = transformers.AutoModel.from_pretrained(folder, dtype=torch.float32)
    encoder = network.encoder if network.config.model_type == "whisper" else network
    return transformers.AutoFeatureExtractor.from_pretrained(folder), encoder


def _layer_means(model: str, samples: np.ndarray) -> np.ndarray:
    import torch

    prepare, network = _loaded(model)
    given = prepare(samples, sampling_rate=SAMPLE_RATE, padding="longest", return_tensors="pt")
    with torch.inference_mode():
        if network.config.model_type == "whisper":
            layers = _unpadded_whisper_layers(network, given.input_features)
        else:
            layers = network(**given, output_hidden_states=True).hidden_states[1:]
        return torch.cat([layer[0].mean(dim=0) for layer in layers]).numpy()


def _unpadded_whisper_layers(encoder: Any, spectrogram: Any) -> list[Any]:
    """Return the output of each of Whisper's layers for a spectrogram of any length.

    Whisper's own forward pass takes exactly 30 seconds, most of which would be padding.
    """
    from torch.nn.functional import gelu

    states = gelu(encoder.conv2(gelu(encoder.conv1(spectrogram)))).permute(0, 2, 1)
    layers = [states + encoder.embed_positions.weight[: states.shape[1]]]
    for layer in encoder.layers:
        layers.append(layer(layers[-1], None))
    return [*layers[1:-1], encoder.layer_norm(layers[-1])]
