import io

import pytest
from django.urls import reverse
from msgspec.structs import replace

from cases import drafts, renaming
from cases.content import Chapter as FrozenChapter
from cases.faults import find_faults
from cases.models import CaseFile, Chapter, Clue, Suspect, Theme, Wording
from cases.workbench import link_faults
from packs import publishing
from packs.admin import list_url
from packs.models import Pack
from packs.reading import read_zip
from packs.transfer import export_pack
from tests.support.egg_story import with_egg_story
from tests.support.studio import fields_of, submit


@pytest.fixture
def story(museum):
    return with_egg_story(replace(museum, scenes=museum.scenes[:1]))


@pytest.fixture
def pack(starter_packs, curator, client, story):
    client.force_login(curator)
    pack = Pack.objects.create(slug="egg", game="museum", title="The Egg", owner=curator)
    drafts.write_draft(pack, story)
    return pack


def page_of(row, page="change"):
    return reverse(f"admin:cases_{row._meta.model_name}_{page}", args=[row.pk])


def test_a_story_survives_copying_and_export(pack, story, curator):
    assert drafts.read_draft(publishing.clone(pack, curator, "Copy")) == story
    publishing.publish(pack)
    export_pack(pack, exported := io.BytesIO())
    files = read_zip(exported)
    assert (files.manifest.format, files.content) == (3, story)


def test_a_copy_can_leave_the_story_out(pack, story, curator):
    copy = drafts.read_draft(publishing.clone(pack, curator, "Copy", with_story=False))
    assert (copy.cases, copy.chapters, copy.theme.logo) == ((), (), "")
    assert copy.suspects == story.suspects


def test_saving_a_page_untouched_changes_nothing(client, pack, story):
    sheets = [list_url(model, pack) for model in (Chapter, Wording, Theme, Clue)]
    rows = [pack.chapter_set.first(), *pack.casefile_set.filter(slug__in=["or", "liar"])]
    for url in (*sheets, *map(page_of, rows)):
        assert submit(client, url, {}).status_code == 302, url
    assert drafts.read_draft(pack) == story


def test_a_chapter_keeps_its_cases_in_the_order_given(client, pack):
    pack.chapter_set.filter(rank="rookie").delete()
    fields = {"title": "New", "rank": "rookie", "first_scene": "lesson", "teaching": "One\r\n\nTwo"}

    fields |= {"opening": "Come in.\r\nSit down.", "case_slugs": ["quiet", "or"]}

    submit(client, list_url(Chapter, pack, "add"), fields)

    assert drafts.read_draft(pack).chapters[0] == FrozenChapter(
        "rookie",
        "New",
        ("quiet", "or"),
        "Come in.\nSit down.",
        first_scene="lesson",
        teaching=("One", "Two"),
    )


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"case_slugs": []}, "has no cases"),
        ({"case_slugs": ["quiet"]}, "cannot be finished alone"),
        ({"case_slugs": ["plain", "plain"]}, "names a case twice"),
        ({"case_slugs": ["liar"]}, "not one of the available choices"),
        ({"rank": "sleuth"}, "not one of the available choices"),
        ({"teaching": "x" * 301}, "up to 300 characters"),
        ({"teaching": "a\0b"}, "Null characters"),
    ],
)
def test_a_bad_chapter_is_refused_with_its_cause(client, pack, story, changes, cause):
    response = submit(client, page_of(pack.chapter_set.get(rank="rookie")), changes)
    assert cause in response.text
    assert drafts.read_chapters(pack) == story.chapters


def test_stops_are_moved_and_arranged_again(client, pack):
    url = list_url(Chapter, pack)
    assert "Nothing was saved" in submit(client, url, {"rookie": "[[1, 101]]"}).text
    submit(client, url, {"rookie": "[[1, 2], [30, 4], [50, 6]]"})
    assert drafts.read_chapters(pack)[0].stops == ((1, 2), (30, 4), (50, 6))

    client.post(url, fields_of(submit(client, url, {"generate": "stops"})))

    assert [chapter.stops for chapter in drafts.read_chapters(pack)] == [(), ()]


def test_wordings_are_previewed_and_a_bad_one_is_refused(client, pack):
    url = list_url(Wording, pack)
    words = {"either-text": "It {a}, or it {not_b}.", "glasses-having": "squints"}
    fields = fields_of(client.get(url)) | words
    examples = client.post(reverse("admin:cases_wording_examples", args=[pack.pk]), fields).json()
    assert examples["id_either-text"] == ["It squints, or it has no hat."]

    assert "no other braces" in submit(client, url, {"either-text": "It {a}."}).text
    submit(client, url, words)

    draft = drafts.read_draft(pack)
    assert (draft.wordings[-1].text, draft.clue["glasses"].having) == tuple(words.values())


def test_the_forecast_words_a_sample_deal(client, pack):
    url = reverse("admin:cases_casefile_forecast", args=[pack.pk])
    rules = fields_of(client.get(list_url(CaseFile, pack, "add"))) | {"witnesses": 5}
    first, second = (client.post(url, rules | {"deal": deal}).text for deal in (0, 1))
    assert first != second and first.count("The lie") == 1 and "The answer" in first
    assert "no deck for red herrings" in client.post(url, rules | {"red_herrings": "on"}).text


def test_new_names_are_carried_into_the_story(client, pack):
    submit(client, list_url(Theme, pack), {"theme-object_name": "the Vase"})
    submit(client, list_url(Theme, pack), {"theme-narrator_name": "Bo"})
    submit(client, list_url(Suspect, pack), {"felix-fibbs-name": "Tom"})
    pack.clue_set.filter(slug="fan").update(having="keeps cool")
    submit(client, list_url(Clue, pack), {"hat-name": "Crown", "fan-name": "Cane"})

    draft = drafts.read_draft(pack)
    case, hat, fan = draft.case["plain"], draft.clue["hat"], draft.clue["fan"]
    assert (case.briefing, case.epilogue) == ("Who took the Vase?", "The Vase is back.")
    assert (draft.theme.welcome, draft.chapters[1].closing) == ("Bo welcomes you.", "Tom did it.")
    assert draft.suspect["felix-fibbs"].confession == "I, Tom, did it."
    assert (hat.having, hat.lacking, fan.having) == ("has a crown", "has no crown", "")


def test_advice_leads_to_the_text_that_still_has_an_old_name(client, pack, story):
    pack.suspect_set.filter(slug="felix-fibbs").delete()
    draft = drafts.read_draft(pack)
    [fault] = renaming.outdated_texts(story, draft)
    assert "Upstairs still says “Felix Fibbs”" in fault.message
    upstairs = page_of(pack.chapter_set.get(rank="sleuth"))
    assert link_faults(pack, [fault]) == [f"{upstairs}#id_closing"]
    assert draft.case["liar"].secret_culprit == ""


def test_a_deleted_case_leaves_its_chapter(client, pack):
    for slug in ("lesson", "or"):
        url = page_of(pack.casefile_set.get(slug=slug), "delete")
        assert "“Downstairs”" in client.get(url).text
        client.post(url, {"post": "yes"})
    draft = drafts.read_draft(pack)
    assert (draft.chapters[0].cases, draft.chapters[0].first_scene) == (("plain",), "")
    assert all(fault.warning for fault in find_faults(draft))


def test_the_story_prints_and_the_api_keeps_its_secrets(client, pack):
    publishing.publish(pack)

    def sheet(slug, **options):
        return client.get(reverse("admin:packs_pack_sheet", args=[pack.pk, slug]), options).text

    front, back = sheet("puzzles", level=5).split("side back")
    assert "Exactly one witness is lying" in front
    assert "The answer:" not in front and "I, Felix Fibbs, did it." in back
    assert "The Egg is back." in sheet("story")
    assert "I, Felix Fibbs, did it." in sheet("confessions")
    assert "art/curator" not in sheet("cases") and "Felix" not in sheet("cases")
    content = client.get("/api/v1/packs/egg/").json()["content"]
    assert "felix" not in str([content["cases"], content["chapters"]]).lower()


def test_a_copy_without_the_rooms_does_not_welcome_visitors_to_them(pack, curator):
    Theme.objects.update_or_create(pack=pack, defaults={"welcome": "We have forty rooms."})

    emptied = publishing.clone(pack, curator, "Our house", with_scenes=False)
    whole = publishing.clone(pack, curator, "Our museum")

    assert drafts.read_draft(emptied).theme.welcome == ""
    assert "forty rooms" in drafts.read_draft(whole).theme.welcome
