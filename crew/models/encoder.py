"""Runs a transformer encoder on ONNX Runtime: on two texts together (a cross-encoder), or on one."""

import json
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from crew.models.process import usable_cores
from crew.models.store import ONNX_FILE, ModelUnavailableError

MAX_TOKENS = 512
MAX_CHARACTERS = 20 * MAX_TOKENS  # more than can fit, so the rest is not worth tokenising


class Encoder:
    """Thread-safe. Pairs run side by side, one on each core, which beats sharing one pair among cores."""

    def __init__(self, folder: Path) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # also means no pool of threads that spin while idle
        options.log_severity_level = 4
        # Processors with AVX2 but no VNNI would otherwise overflow in 8-bit products.
        options.add_session_config_entry("session.x64quantprecision", "1")
        try:
            config = json.loads((folder / "config.json").read_bytes())
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._session = onnxruntime.InferenceSession(
                folder / ONNX_FILE, options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # neither library has a narrower base class
            raise ModelUnavailableError(
                f"The model in {folder} cannot be loaded ({error}). Delete that folder and run again."
            ) from error
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._room = MAX_TOKENS - self._tokenizer.num_special_tokens_to_add(is_pair=True)
        self._inputs = [node.name for node in self._session.get_inputs()]
        self._cores = usable_cores()
        self._free_cores = threading.Semaphore(self._cores)
        names = config.get("id2label", {})
        self.labels: list[str] = [names[number].lower() for number in sorted(names, key=int)]

    def logits(self, pairs: Sequence[tuple[str, str]], *, keep: int) -> list[NDArray[np.float64]]:
        """One row for each pair. Of a pair that is too long, text number `keep` is cut last."""
        if len(pairs) < 2:
            return [self._run(pair, keep) for pair in pairs]
        with ThreadPoolExecutor(self._cores) as pool:  # Ctrl-C cancels the pairs that have not begun
            return list(pool.map(lambda pair: self._run(pair, keep), pairs))

    def vectors(self, texts: Sequence[str]) -> list[NDArray[np.float64]]:
        """One row for each text: the mean over its tokens."""
        with ThreadPoolExecutor(self._cores) as pool:
            return list(pool.map(self._vector, texts))

    def _vector(self, text: str) -> NDArray[np.float64]:
        tokens = self._tokenise(text)
        tokens.truncate(self._room)
        # A published graph gives a row for each token; ours has taken their mean.
        rows = np.atleast_2d(self._infer(self._tokenizer.post_process(tokens)))
        return np.asarray(rows.mean(axis=0), dtype=np.float64)

    def _run(self, pair: tuple[str, str], keep: int) -> NDArray[np.float64]:
        return self._infer(self._encode(pair, keep))

    def _infer(self, tokens: Encoding) -> NDArray[np.float64]:
        columns = {
            "input_ids": tokens.ids,
            "token_type_ids": tokens.type_ids,
            "attention_mask": tokens.attention_mask,
        }
        feed = {name: np.array([columns[name]], np.int64) for name in self._inputs}
        with self._free_cores:
            return np.asarray(self._session.run(None, feed)[0][0], np.float64)

    def _tokenise(self, text: str) -> Encoding:
        text = text[:MAX_CHARACTERS].encode(errors="replace").decode()  # lone surrogates
        return self._tokenizer.encode(text, add_special_tokens=False)

    def _encode(self, pair: tuple[str, str], keep: int) -> Encoding:
        parts = [self._tokenise(text) for text in pair]
        kept, cut = parts[keep], parts[1 - keep]
        kept.truncate(self._room - min(len(cut), self._room // 4))
        cut.truncate(self._room - len(kept))
        return self._tokenizer.post_process(parts[0], parts[1])
