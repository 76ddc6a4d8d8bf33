import os

import pytest

from hibi_git import parallel
from hibi_git.console import Console

ITEMS = range(40)


def each(work):
    return dict(parallel.each(work, ITEMS, int, Console(), "Working"))


def test_every_item_gets_its_own_result():
    assert each(lambda item: item * 2) == {item: item * 2 for item in ITEMS}


def test_the_share_of_a_process_that_dies_is_done_again():
    parent = os.getpid()
    assert each(lambda item: item if os.getpid() == parent else os._exit(1)) == {item: item for item in ITEMS}


@pytest.mark.parametrize("bad", [0, 1])
def test_an_error_reaches_the_caller_from_any_share(bad):
    with pytest.raises(ZeroDivisionError):
        each(lambda item: 1 // (item - bad))
