from tgbot.campaign.person import Person
from tgbot.messages.text import Span, Style, bold, compose, cut, listed, mention


def test_lines_are_joined_and_trimmed_but_styles_stay_apart():
    assert compose(["", "а", ["б ", bold("в"), bold("г")], " "]) == (
        Span("а\nб "),
        bold("в"),
        bold("г"),
    )


def test_a_cut_keeps_whom_a_mention_calls():
    text = compose([listed(["эй", mention(Person(id=7, name="Аня"))])])
    assert cut(text, 3, 6) == (Span(" "), Span("Ан", Style.MENTION, 7))
