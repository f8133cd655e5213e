"""Run the cases in cases.json with pydantic-evals. Arguments: the agent's URL and the concurrency."""

import asyncio
import json
import sys
from pathlib import Path

import aiohttp
from pydantic_evals import Case, Dataset
from pydantic_evals.evaluators import Contains


async def main(url: str, concurrency: int) -> None:
    cases = [
        Case(name=str(number), inputs=question, evaluators=[Contains(each) for each in expected])
        for number, (question, expected) in enumerate(json.loads(Path("cases.json").read_bytes()))
    ]
    async with aiohttp.ClientSession() as session:

        async def ask(question: str) -> str:
            async with session.post(url, json={"question": question}) as response:
                return str((await response.json())["answer"])

        report = await Dataset(name="shop", cases=cases).evaluate(ask, max_concurrency=concurrency, progress=False)
    sys.exit(bool(report.failures) or report.averages().assertions < 1)


asyncio.run(main(sys.argv[1], int(sys.argv[2])))
