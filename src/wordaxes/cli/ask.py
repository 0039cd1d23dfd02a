"""`wordaxes ask`: the answer of any page, by its address."""

from argparse import Namespace

from wordaxes.analysis.cautions import caution_facts
from wordaxes.cli.shared import check_out, deliver
from wordaxes.presentation.terminal import lines_of
from wordaxes.server.page_request import asked_at


def ask(options: Namespace) -> str:
    check_out(options.out)
    question, subject = asked_at(options.address, options.directory)
    result, cautions = question.ask_with_cautions(subject)
    view = question.view(result, subject)
    lines = [*lines_of(view, question.top), *map(str.strip, view.text.values())]
    answer = question.json(result) | caution_facts(cautions), question.spreadsheet(result)
    return deliver(options, lines, *answer, subject.labels)
