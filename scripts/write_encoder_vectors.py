"""Prints the vectors that sentence-transformers gives, which the encoder's tests compare with.

It needs that library. The output is crates/siglum-encoder/tests/fixtures/vectors.json.
"""

import json
from importlib import import_module

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
TEXTS = [
    "The river rose above the old stone bridge.",
    "Élise's déjà-vu: 1,848 façades?! 山 Ἐν ἀρχῇ",
    "a",
    "And the king said unto him, wherefore art thou come? " * 17,
]
WIDTH, OUTPUTS = 384, 5


def main() -> None:
    library, torch = import_module("sentence_transformers"), import_module("torch")
    layers = import_module("sentence_transformers.models")
    model = library.SentenceTransformer(MODEL, device="cpu")
    # The tests make the same dense layer, with the sines of 0, 1, 2 and so on.
    sines = torch.arange(OUTPUTS * (WIDTH + 1), dtype=torch.float64).sin().float() / 10
    dense = layers.Dense(
        WIDTH, OUTPUTS, init_weight=sines[OUTPUTS:].view(OUTPUTS, WIDTH), init_bias=sines[:OUTPUTS]
    )
    vectors = {"published": model.encode(TEXTS)}
    for mode in ("cls", "max", "mean_sqrt_len_tokens"):
        modules = [model[0], layers.Pooling(WIDTH, mode), dense]
        vectors[mode] = library.SentenceTransformer(modules=modules, device="cpu").encode(TEXTS)
    rounded = {
        name: [[round(float(value), 6) for value in row] for row in rows]
        for name, rows in vectors.items()
    }
    print(json.dumps({"model": MODEL, "version": library.__version__, "texts": TEXTS, **rounded}))


if __name__ == "__main__":
    main()
