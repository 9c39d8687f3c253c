from accounts.tokens import issue_token
from tests.support.classes import make_teacher


def test_a_token_reads_classes_only_if_it_was_made_to(client, db):
    def status(**rights):
        headers = {"Authorization": f"Token {issue_token(teacher, 'gradebook', **rights)}"}
        return client.get("/api/v1/classes/", headers=headers).status_code

    teacher = make_teacher("marlowe")
    assert (status(), status(may_play=True), status(may_read_classes=True)) == (403, 403, 200)
