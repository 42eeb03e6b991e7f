"""A judge that asks a model behind any OpenAI-compatible endpoint.

    gen-corpus score corpus answers.jsonl --judge 'python openai_judge.py URL MODEL'

URL ends before /chat/completions. The key, if one is needed, is in OPENAI_API_KEY.
"""

import json
import os
import sys

import requests
from requests.adapters import HTTPAdapter, Retry

RETRY = Retry(3, backoff_factor=2, status_forcelist=[429, 502, 503], allowed_methods=["POST"])


def ask(url: str, model: str, prompt: str, schema: dict) -> str:
    key = os.environ.get("OPENAI_API_KEY")
    wanted = {"name": "judgement", "schema": schema, "strict": True}
    with requests.Session() as session:
        session.mount(url, HTTPAdapter(max_retries=RETRY))
        response = session.post(
            f"{url.rstrip('/')}/chat/completions",
            headers={"Authorization": f"Bearer {key}"} if key else {},
            json={
                "model": model,
                "messages": [{"role": "user", "content": prompt}],
                "response_format": {"type": "json_schema", "json_schema": wanted},
            },
        )
    if not response.ok:
        sys.exit(f"HTTP {response.status_code}: {response.text[:300]}")
    return response.json()["choices"][0]["message"]["content"]


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("Give the endpoint's URL and the model's name.")
    request = json.load(sys.stdin)
    try:
        said = ask(sys.argv[1], sys.argv[2], request["prompt"], request["schema"])
    except requests.RequestException as error:
        sys.exit(f"{sys.argv[1]} did not answer: {type(error).__name__}")
    sys.stdout.buffer.write(str(said).encode())
