"""Whisper writes down WAV files, one line for each. It runs in a venv of its own, and knows no game."""

import sys
import wave

import numpy
import torch  # type: ignore[import-not-found]
import transformers  # type: ignore[import-not-found]

MODEL, _RATE, _AT_ONCE = "openai/whisper-small", 16_000, 12
#: Seconds. Whisper pads every line to 30, which takes three times as long.
_WINDOW = 12


def _samples(file: str) -> object:
    with wave.open(file) as wav:
        samples = numpy.frombuffer(wav.readframes(wav.getnframes()), "<i2") / 32_768
        length = len(samples) * _RATE // wav.getframerate()
    return numpy.fft.irfft(numpy.fft.rfft(samples), length) * length / len(samples)


def main(files: list[str]) -> None:
    torch.set_num_threads(1)
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    precision = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
    processor = transformers.WhisperProcessor.from_pretrained(MODEL)
    model = transformers.WhisperForConditionalGeneration.from_pretrained(MODEL, dtype=precision)
    places = model.config.max_source_positions = 50 * _WINDOW
    positions = model.model.encoder.embed_positions.weight[:places]
    model.model.encoder.embed_positions = torch.nn.Embedding.from_pretrained(positions)
    for at in range(0, len(files), _AT_ONCE):
        sounds = [_samples(file) for file in files[at : at + _AT_ONCE]]
        features = processor(sounds, sampling_rate=_RATE, return_tensors="pt").input_features
        heard = model.generate(
            features[..., : 2 * places].to(precision), language="en", task="transcribe", max_new_tokens=60
        )
        for line in processor.batch_decode(heard, skip_special_tokens=True):
            print(" ".join(line.split()), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
