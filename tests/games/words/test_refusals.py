import pytest

from games import words
from games.rules import Unlawful
from games.rules.record import Flaw
from games.rules.unlawful import Reason
from games.words.records import FLAWS
from games.words.refusals import REASONS
from tests.games.rules.examples import after, dealt


def test_the_rules_refuse_with_a_code_and_facts():
    with pytest.raises(Unlawful) as raised:
        after(dealt("5S", "", ""), "lift", "table:3")

    assert (raised.value.code, raised.value.facts) == (Reason.NO_SUCH_PILE, {"pile": 3})


def test_every_code_has_a_sentence():
    assert set(REASONS) == set(Reason)
    assert set(FLAWS) == set(Flaw)


def test_a_long_value_is_quoted_back_in_short():
    with pytest.raises(words.Refused, match=r"not 'x{1,20}\.\.\.x{1,20}'\.$"), words.refusing():
        after(dealt("5S", "", ""), "x" * 5000)
