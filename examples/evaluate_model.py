"""Test a language model on held-out mazes. It needs the dataset extra, torch and transformers.

Run it with: python examples/evaluate_model.py [MODEL] [--style passages]

MODEL is a chat model's name on the Hugging Face Hub, or its folder. The default one is a download
of 270 MB and runs on a CPU. It is too small to solve mazes, so expect scores near 0.
"""

import argparse
import tempfile
from pathlib import Path

from transformers import AutoModelForCausalLM, AutoTokenizer

import anahori


def load_model(name, max_tokens):
    """A function from prompts to replies. Put a call to any other model in its place."""
    tokenizer = AutoTokenizer.from_pretrained(name, padding_side="left")
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    model = AutoModelForCausalLM.from_pretrained(name, dtype="float32")

    def ask(prompts):
        chats = [[{"role": "user", "content": prompt}] for prompt in prompts]
        inputs = tokenizer.apply_chat_template(
            chats, add_generation_prompt=True, padding=True, return_dict=True, return_tensors="pt"
        )
        outputs = model.generate(**inputs, max_new_tokens=max_tokens, do_sample=False)
        replies = outputs[:, inputs["input_ids"].shape[1] :]
        return tokenizer.batch_decode(replies, skip_special_tokens=True)

    return ask


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("model", nargs="?", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--style", choices=["grid", "passages"], default="grid")
    parser.add_argument("--cells", type=int, default=4, help="cells each way")
    parser.add_argument("--mazes", type=int, default=32, help="mazes in the test split")
    parser.add_argument("--max-tokens", type=int, default=256, help="the length of a reply")
    options = parser.parse_args()

    ask, scores = load_model(options.model, options.max_tokens), []
    with tempfile.TemporaryDirectory() as folder:
        mazes, count = Path(folder, "mazes"), 10 * options.mazes
        shares = {"train": 0.9, "test": 0.1}
        anahori.write_dataset(mazes, count=count, cells=options.cells, seed=1, split=shares)
        for batch in anahori.read_dataset(mazes, split="test").batches(16):
            replies = ask(batch.prompts(options.style))
            scores.append(batch.score(replies))
            print(f"{replies[0]!r:.200}\n  -> {scores[-1].reason[0] or 'a shortest path'}\n")
    print(anahori.summarize_scores(scores))


if __name__ == "__main__":
    main()
