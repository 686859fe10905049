"""Has a language model reword the sentences that the document reader leaves unread, in frames that it does read."""

from collections.abc import Sequence

from sorites.document.sentences import Sentence
from sorites.errors import LimitError
from sorites.integrations.llm.client import Client, Messages
from sorites.integrations.llm.endpoint import Endpoint
from sorites.integrations.llm.reader import MAX_REWRITES, rewording_in
from sorites.prose.provisions import PassageReading, Status
from sorites.prose.reader import read_in_place

_INSTRUCTIONS = """You reword one sentence of a published policy, so that a program can find its logic.
Write one or more sentences, each on a line of its own and in one of these forms:
You can GET SOMETHING if CONDITIONS.
You cannot GET SOMETHING if CONDITIONS.
You must DO SOMETHING if CONDITIONS.
To GET SOMETHING, you must REQUIREMENTS.
Each condition is a clause with its own subject. Join them with "and" or with "or", and never with both in one sentence.
Keep the author's words, every figure, and hedges such as "usually" and "may". Add nothing.
If the sentence sets no condition, or cannot be put so, write only CANNOT."""


def with_unread_rewritten(readings: Sequence[PassageReading], endpoint: Endpoint) -> list[PassageReading]:
    """A sentence stays unread unless the whole of its rewrite is read."""
    unread = {place: one.passage for place, one in enumerate(readings) if one.status is Status.UNREAD}
    if len(unread) > MAX_REWRITES:
        raise LimitError(f"{len(unread):,} sentences are unread, and at most {MAX_REWRITES} are rewritten")
    asked = [
        (f"line {one.line}", _request(one.whole_text, [title.text for title in one.headings]))
        for one in unread.values()
    ]
    found = list(readings)
    for (place, passage), completion in zip(unread.items(), Client(endpoint).complete(asked), strict=True):
        rewording = rewording_in(Sentence(passage.whole_text, ((0, passage.line, 1),)), completion)
        if isinstance(rewording, str):
            found[place] = found[place]._replace(reason=f"{found[place].reason}; {rewording}")
        elif reading := read_in_place(passage, rewording.parts):
            found[place] = reading
        else:
            found[place] = found[place]._replace(reason=f"{found[place].reason}; nor is a model's rewrite read")
    return found


def _request(text: str, headings: Sequence[str]) -> Messages:
    under = f"It stands under: {' > '.join(headings)}\n\n" if headings else ""
    return [{"role": "system", "content": _INSTRUCTIONS}, {"role": "user", "content": f"{under}Reword this:\n{text}"}]
