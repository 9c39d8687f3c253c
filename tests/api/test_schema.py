import json

from django.core.management import call_command
from jsonschema import Draft202012Validator

from tests.support.schemas import probe
from tests.support.world import build_world


def test_every_answer_is_one_that_the_schema_describes(live, settings):
    settings.RATE_LIMITS = False
    tallies, faults = probe(build_world(), examples=12, phases=["examples", "fuzzing"], seed=1)
    assert not faults, "\n\n".join(faults)
    assert not [operation for operation, tally in tallies.items() if min(tally) >= 300]


def test_the_schema_is_standard_and_names_each_move_and_error_once(db, tmp_path):
    file = tmp_path / "schema.json"
    call_command("spectacular", format="openapi-json", fail_on_warn=True, validate=True, file=file)
    assert '"nullable"' not in file.read_text() and r"\\Z" not in file.read_text()
    schema = json.loads(file.read_text())
    schemas = schema["components"]["schemas"]
    moves = [schemas[move["$ref"].split("/")[-1]] for move in schemas["Move"]["anyOf"]]
    assert len({json.dumps(move["properties"]) for move in moves}) == len(moves)
    errors = {
        response["content"]["application/json"]["schema"]["$ref"]
        for operations in schema["paths"].values()
        for operation in operations.values()
        for status, response in operation["responses"].items()
        if not status.startswith("2")
    }
    assert errors == {"#/components/schemas/Error"}


def test_the_schema_allows_a_guess_either_way_but_not_both(client, db):
    schema = client.get("/api/v1/schema/").json()
    move = Draft202012Validator({**schema, "$ref": "#/components/schemas/Move"})
    guess, cards = {"id": "1", "type": "guess"}, {"suspect": "amber", "place": "game-room"}
    assert move.is_valid(guess | cards) and move.is_valid(guess | {"cards": cards})
    assert not move.is_valid(guess | cards | {"cards": cards})
    assert not move.is_valid(guess | {"suspect": 3})
