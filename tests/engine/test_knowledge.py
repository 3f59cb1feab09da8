import pytest

from support.games import Table, after


@pytest.fixture(scope="module")
def on_the_quay():
    return Table(scenario="the-salt-stair").play("accept the job").now


def ask(now, question):
    return after(now, f"ask {question}")[1].events[0]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Is Gannet here?", "yes"),
        ("remote are there spoons here", "yes"),
        ("do I have the letter?", "yes"),
        ("sure Do we have a rope?", "no"),
        ("sure is Mrs Pell dead?", "no"),
        ("is mrs pell alive", "yes"),
        ("isn't Gannet here?", ""),
    ],
)
def test_the_oracle_agrees_with_the_game_whatever_the_odds(on_the_quay, question, answer):
    event = ask(on_the_quay, question)
    assert (event["type"], event["answer"]) == ("oracle_knew", answer)


@pytest.mark.parametrize(
    "question",
    [
        "Is Mrs Pell lying?",
        "Is Gannet lying?",
        "can I trust her",
        "is there a secret door here?",
        "Is there a bonded store?",
        "does Marl like cheese?",
    ],
)
def test_the_oracle_gives_away_no_secret_and_refuses_alike_whatever_the_truth(
    on_the_quay, question
):
    event = ask(on_the_quay, question)
    assert (event["basis"], event["answer"]) == ("veiled", "")


def test_anything_else_is_rolled_once_in_a_scene_however_it_is_put(on_the_quay):
    now, entry = after(on_the_quay, "ask Does Gannet keep a cat?")
    again = ask(now, "sure does gannet keep the cat")
    assert (again["roll"], again["repeated"]) == (entry.events[0]["roll"], True)
