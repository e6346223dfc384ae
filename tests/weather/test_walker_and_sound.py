"""What a walking player feels and hears."""

import aud
import numpy as np
import pytest

from footfall.addon import audio
from footfall.addon.blender.weather.sound import Mixer
from footfall.addon.blender.weather.walker import follow_walker, release_walker
from footfall.addon.weather import Options, Weather
from footfall.addon.weather.loudness import rain_level, thunder_level, wind_level
from support.scenes import add_box, level
from support.weather import build_yard, start, vertices


def test_wind_pushes_only_an_unsheltered_player(scene):
    own = build_yard(scene)
    add_box("Windbreak", (19, -2, 0), (19.2, 2, 3))
    walked = level()
    assert follow_walker(scene, walked, (0, 0, 1.6), 0, 0) is None
    release_walker(scene)
    start(scene, "typhoon")
    pushes = [follow_walker(scene, walked, (x, y, 1.6), 0, 0).push for x, y in ((0, 0), (0, 5), (20, 0), (18, 0))]
    assert pushes == [(18, 0), (0, 0), (0, 0), (18, 0)]
    winds = [follow_walker(scene, walked, (0, 5, 1.6), 0, 0, head).wind for head in (None, (0, 0, 1.6))]
    assert winds[0] == (0, 0) and winds[1][0] > 30, "shelter is judged where the player is, not at the camera"
    own.state_editor.state = "typhoon"
    own.state_editor.wind_x, own.state_editor.wind_z = 0, 50
    assert follow_walker(scene, walked, (0, 0, 1.6), 0, 0).push == (0, -18)
    own.push_player = False
    found = follow_walker(scene, walked, (0, 0, 1.6), 0, 0)
    assert (found.push, found.lines) == ((0, 0), ["Typhoon 12:00", "Sight 40 m, hearing 8 m"])


@pytest.mark.parametrize("clock", ["TIMER", "TIMELINE"])
def test_the_weather_runs_and_follows_the_player(scene, clock):
    own = build_yard(scene)
    own.clock, walked = clock, level()
    current = start(scene, "storm")
    before = own.hours
    current.ticked_at -= 0.5
    follow_walker(scene, walked, (25, -20, 1.6), 90, 0)
    x, y, _ = np.median(vertices(scene, "Rain"), axis=0)
    assert 10 < x < 25
    assert y == pytest.approx(-20, abs=1)
    assert own.hours >= before + 0.5 / 3600
    release_walker(scene)
    current.show(scene)
    assert np.median(vertices(scene, "Rain")[:, 0]) == pytest.approx(0, abs=1)


def test_a_walk_that_loops_the_frame_neither_hurries_the_weather_nor_feels_its_force_field(scene):
    own = build_yard(scene)
    own.clock, walked = "TIMELINE", level()
    current, times = start(scene, "typhoon"), []
    follow_walker(scene, walked, (0, 0, 1.6), 0, 0)
    for frame in (13, 25, 1, 13):
        scene.frame_set(frame)
        current.advance(scene, 0.5)
        times.append(current.game_seconds(scene))
    assert np.diff(times) == pytest.approx(0.5)
    assert scene.background_set["Wind"].field.strength == 0
    release_walker(scene)
    current.show(scene)
    assert scene.background_set["Wind"].field.strength > 0


def share_of_power(samples, low, high):
    power, frequencies = abs(np.fft.rfft(samples)) ** 2, np.fft.rfftfreq(len(samples), 1 / audio.RATE)
    return power[(frequencies >= low) & (frequencies < high)].sum() / power.sum()


def test_each_sound_lies_in_its_band():
    assert share_of_power(audio.loop("ART_SCENE"), 600, 6000) > 0.7
    assert share_of_power(audio.loop("GAME"), 2500, 12000) > 0.9
    assert share_of_power(audio.loop("WIND"), 0, 320) > 0.7
    assert share_of_power(audio.thunder(), 20, 260) > 0.9
    left_only = aud.Sound.buffer(audio.stereo((0, 0)), audio.RATE).data()
    assert (abs(left_only[:, 0]).max(), abs(left_only[:, 1]).max()) == (1, 0)


def test_levels_are_the_games():
    assert [rain_level(each) for each in (0, 2.5, 60)] == pytest.approx([0, 0.035, 0.06])
    assert [wind_level(each, 0) for each in (0, 3.8, 50)] == pytest.approx([0, 0.05, 0.12])
    assert [thunder_level(each) for each in (100, 1000, 4000)] == pytest.approx([1, 0.13, 0.009], abs=0.003)


def test_thunder_arrives_late_from_the_strikes_side(scene):
    own, mixer, world = scene.footfall.weather, Mixer(), Weather(Options(start="storm", auto_schedule=False))
    own.rain_style, own.rain_volume, own.wind_volume = "GAME", 0.5, 0
    strikes = []
    world.on("strike", strikes.append)
    while (0, 0) not in mixer.levels and world.real_seconds < 20:
        world.advance(0.05)
        mixer.update(world, 0, own)
    strike = strikes[0]
    assert world.real_seconds == pytest.approx(strike.time + strike.distance / 343, abs=0.05)
    assert (mixer.levels["GAME"], "WIND" in mixer.levels) == (pytest.approx(0.03), False)
    for heading, near, far in ((90 - strike.bearing, 1, 0), (-90 - strike.bearing, 0, 1)):
        mixer.update(world, heading, own)
        assert mixer.levels[0, near] > 5 * mixer.levels[0, far]
    mixer.silence()
    assert mixer.levels == {}
