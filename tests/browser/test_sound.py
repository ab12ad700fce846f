from playwright.sync_api import expect

from battles.modes import spars
from tests.browser.steps import play_round
from tests.factories import make_hero

LISTEN = """
window.voices = 0;
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (at) { voices++; start.call(this, at); };
"""
# The loudest sample of some seconds of a scene's music, and a digest of its first notes.
RENDER = """async (scene) => {
  const audio = new OfflineAudioContext(1, 4 * 22050, 22050);
  const synth = new Synth(audio), music = new Music(synth), notes = [], { play } = synth;
  synth.play = (...voice) => (notes.push(voice[2].pitch), play.apply(synth, voice));
  for (let count = 0, at = 0; at < 3; count++) at += music.step(scene, count, true, at);
  const samples = (await audio.startRendering()).getChannelData(0);
  return [samples.reduce((peak, each) => Math.max(peak, Math.abs(each)), 0), notes.join()];
}"""


def test_nothing_is_heard_until_asked_for_and_each_scene_has_quiet_music_of_its_own(new_page):
    hero = make_hero()
    page = new_page(hero.player)
    page.add_init_script(LISTEN)
    page.goto(spars.start_spar(hero.pk).battle.get_absolute_url())
    play_round(page)
    assert page.evaluate("voices") == 0
    expect(page.get_by_role("button", name="Music")).to_be_hidden()
    page.get_by_role("button", name="Sound").click()
    page.wait_for_function("() => voices > 12")  # More than the sound of the switch.
    page.get_by_role("button", name="Music").click()
    page.reload()
    expect(page.get_by_role("button", name="Sound")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_role("button", name="Music")).to_have_attribute("aria-pressed", "false")
    scenes = page.evaluate("Object.keys(Music.THEMES)")
    peaks, notes = zip(*(page.evaluate(RENDER, scene) for scene in scenes), strict=True)
    assert 0.02 < min(peaks) <= max(peaks) < 0.5
    assert len(set(notes)) == len(scenes)
