"""`wordaxes ask`: the answer of any page, by its address."""

from argparse import Namespace

from wordaxes.cli.shared import check_out, deliver
from wordaxes.presentation.terminal import lines_of
from wordaxes.server.site import asked_at


def ask(options: Namespace) -> str:
    check_out(options.out)
    question, subject = asked_at(options.address, options.directory)
    view = question.view(result := question.ask(subject), subject)
    lines = [*lines_of(view, question.top), *map(str.strip, view.text.values())]
    answer = question.json(result), question.spreadsheet(result)
    return deliver(options, lines, *answer, subject.labels)
