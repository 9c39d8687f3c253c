"""The sounds and the music: what they come out as, and which page plays them when."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.support.api import ApiSeat
from tests.support.browsers import LAPTOP, PHONE, press
from tests.support.museum_pages import page_of
from tests.support.stages import TV, api_stage

ROOT = Path(__file__).parents[2]
AUDIO = "/static/tabletop/audio"
MEASURE = """async (folder) => {
    const [{EFFECTS}, {channel, perform}, {pieceFor}, {arrange, tensionOfClock}] =
        await Promise.all(["effects", "instruments", "pieces", "arrangement"].map(
            (name) => import(`${folder}/${name}.js`)));
    async function peakOf(notes) {
        const seconds = Math.max(...notes.map(({at, length}) => at + length)) + 0.5;
        const audio = new OfflineAudioContext(1, seconds * 22050, 22050);
        perform(channel(audio), notes, 0);
        const samples = (await audio.startRendering()).getChannelData(0);
        return samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
    }
    const [effects, pieces] = [{}, {}];
    for (const [name, notes] of Object.entries(EFFECTS)) effects[name] = await peakOf(notes);
    for (const game of ["museum", "mansion"]) {
        pieces[game] = [];
        for (const tension of [0, 1, 2, 3, 4]) {
            const barAt = (_, number) => arrange(pieceFor(game), number, tension);
            const bars = Array.from({length: 320}, barAt);
            const isInBar = (bar) => bar.notes.every((it) => it.pitch > 0 && it.at < bar.seconds);
            pieces[game].push({
                seconds: bars[0].seconds,
                peak: await peakOf(bars[0].notes),
                isWhole: bars.every(isInBar),
            });
        }
    }
    const tensions = [540, 300, 180, 60, 30, 0].map((left) => tensionOfClock(left, 540));
    return {effects, pieces, tensions};
}"""
# The speaker stays locked until a gesture, and the page counts its notes and its fades to silence.
LISTEN = """
Object.assign(window, {notes: 0, fades: 0});
window.AudioContext = class extends AudioContext {
    get state() { return this.isUnlocked ? "running" : "suspended"; }
    resume() {
        this.isUnlocked ||= /^(click|pointerup|keydown)$/.test(window.event?.type);
        this.dispatchEvent(new Event("statechange"));
    }
};
const {start} = OscillatorNode.prototype, {setTargetAtTime} = AudioParam.prototype;
OscillatorNode.prototype.start = function (at) { notes += 1; start.call(this, at); };
AudioParam.prototype.setTargetAtTime = function (value, ...rest) {
    fades += value === 0;
    return setTargetAtTime.call(this, value, ...rest);
};
"""
HAS_MUSIC = "performance.getEntriesByType('resource').some(({name}) => name.includes('/music.'))"


def listening(open_page, server, seat, device):
    page = page_of(open_page, server, seat)
    page.set_viewport_size(device["viewport"])
    page.add_init_script(LISTEN)
    page.reload()
    expect(page.locator("#table")).not_to_have_attribute("inert", "")
    return page


def test_everything_is_audible_nothing_clips_and_the_music_quickens(server, open_page):
    heard = open_page(f"{server.url}/join/").evaluate(MEASURE, AUDIO)
    effects, bars = heard["effects"], [bar for piece in heard["pieces"].values() for bar in piece]
    assert min(effects.values()) > 0.05 and min(bar["peak"] for bar in bars) > 0.05
    assert max(effects.values()) + max(bar["peak"] for bar in bars) < 1
    assert all(bar["isWhole"] for bar in bars)
    for piece in heard["pieces"].values():
        lengths = [bar["seconds"] for bar in piece]
        assert lengths == sorted(set(lengths), reverse=True)
    assert heard["tensions"] == [0, 1, 2, 3, 4, 2]

    templates = "".join(path.read_text() for path in ROOT.glob("templates/**/*.jinja"))
    named = set(re.findall(r'data-sound="([\w-]+)"', templates))
    assert named and named <= effects.keys()


def test_the_stage_alone_plays_and_its_music_stops_with_the_clock(server, open_page):
    seat = api_stage(server.http)
    player = seat.invite()
    stage = listening(open_page, server, seat, TV)
    phone = listening(open_page, server, player, PHONE)
    notice = stage.get_by_text("For sound, click or press a key")
    expect(notice).to_be_visible()
    assert notice.bounding_box()["y"] > TV["viewport"]["height"] * 0.9  # Clear of title and room.
    assert stage.evaluate("notes") == 0
    stage.keyboard.press("Shift")
    expect(notice).to_be_hidden()
    stage.wait_for_function("() => notes > 0")

    press(phone, "Start")
    expect(phone.locator("[data-ends-at]")).to_be_attached()
    player.move("pause")
    stage.wait_for_function("() => fades === 1")
    before = stage.evaluate("notes")
    player.move("resume")
    stage.wait_for_function("before => notes > before", arg=before)
    player.move("end")
    stage.wait_for_function("() => fades === 2")
    expect(phone.locator("[data-sound=lose]")).to_be_attached()
    assert phone.evaluate("notes") == 0 and not phone.evaluate(HAS_MUSIC)


def test_without_a_stage_the_music_is_fetched_only_when_it_is_switched_on(server, open_page):
    host = ApiSeat.host(server.http)
    host.move("start")
    page = listening(open_page, server, host, LAPTOP)
    press(page, "Menu")
    assert not page.evaluate(HAS_MUSIC)
    press(page, "Music")
    page.wait_for_function("() => notes > 0")
    assert page.evaluate(HAS_MUSIC)
    press(page, "Music")
    page.wait_for_function("() => fades === 1")
