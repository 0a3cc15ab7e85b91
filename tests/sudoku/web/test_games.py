"""No game is lost, in a browser. The grids are 4x4, which the server answers at once."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.conftest import TESTS
from tests.sudoku.web.test_page import cell, click, holds, paste

FIRST, SECOND = "12.4.41..1.34.2.", "..31.1.21.2.24.3"
# This is as the first release's pages wrote it.
VERSION_1 = json.loads((TESTS / "fixtures/saved-work-1.json").read_text("utf-8"))

pytestmark = pytest.mark.usefixtures("plain")


@pytest.fixture
def played(tab):
    """The first puzzle, with a 3 entered in r1c3."""
    tab.goto(f"/sudoku/#puzzle={FIRST}")
    expect(tab.locator("#rating")).to_contain_text("easy")
    tab.keyboard.press("3")
    return tab


def type_givens(tab, givens):
    click(tab, "Enter")
    cell(tab, 1, 1).click()
    tab.keyboard.type(givens)


def saved(tab):
    """The puzzle and the entries of each saved game."""
    games = [json.loads(text) for key, text in tab.evaluate("({ ...localStorage })").items() if "#" in key]
    lines = [
        ["".join(map(str, game["state"][key])).replace("0", ".") for key in ("givens", "entries")] for game in games
    ]
    return sorted((givens, entries.rstrip(".")) for givens, entries in lines)


def test_typing_over_a_game_leaves_it_whole_and_typing_it_again_goes_back_to_it(played):
    type_givens(played, SECOND)
    expect(played.locator("#revised")).to_contain_text("another puzzle")
    click(played, "Play this puzzle")
    expect(played.get_by_role("button", name="Undo")).to_be_disabled()
    assert saved(played) == [(SECOND, ""), (FIRST, "..3")]
    click(played, "Recent")
    pictures = played.locator("#recent svg")
    assert [pictures.nth(at).locator("rect").count() for at in range(2)] == [9, 10]
    click(played, "Close")
    type_givens(played, FIRST)
    click(played, "Play this puzzle")
    expect(played.locator("#advice")).to_contain_text("your entries are back")
    holds(played, 1, 3, "3")
    assert saved(played) == [(FIRST, "..3")]


def test_a_correction_keeps_the_entries_and_a_reload_keeps_every_move(played):
    cell(played, 2, 1).click()
    played.keyboard.type(" " + "1" * 41)
    type_givens(played, ".")
    click(played, "Play this puzzle")
    played.reload()
    holds(played, 2, 1, "marks 1")
    played.evaluate("for (let n = 0; n < 41; n++) document.querySelector('.undo').click()")
    holds(played, 2, 1, "empty")
    holds(played, 1, 3, "3")
    click(played, "Undo")
    holds(played, 1, 3, "empty")
    holds(played, 1, 1, "empty")
    assert saved(played) == [(f".{FIRST[1:]}", ""), (FIRST, "..3")]


def test_pasting_stays_in_play_and_only_games_that_were_looked_at_are_dropped(played):
    paste(played, "see you at 5")
    expect(played.locator("#notice")).to_have_attribute("data-kind", "error")
    played.keyboard.press("2")
    holds(played, 1, 3, "2, clash")
    paste(played, f"{SECOND}\n{FIRST}\n")
    expect(played.locator("#notice")).to_contain_text("first of several")
    played.keyboard.press("4")
    holds(played, 1, 1, "4")
    played.evaluate("""async () => {
        const { store } = await import("/files/backtrack.web/frame.js");
        const { SavedGame } = await import("/files/backtrack.web/game.js");
        for (let n = 0; n < 30; n++) new SavedGame(store, { n }, { givens: [], entries: [] }).save("Looked at");
    }""")
    assert saved(played) == [("", "")] * 20 + [(SECOND, "4"), (FIRST, "..2")]


def test_two_tabs_keep_both_versions_and_full_storage_is_told(played):
    played.evaluate("""() => {  // Another tab saves a move, and this one has not heard of it.
        const key = Object.keys(localStorage).find((key) => key.includes("#")), game = JSON.parse(localStorage[key]);
        game.state.entries[4] = 3;
        localStorage[key] = JSON.stringify({ ...game, revision: "other" });
    }""")
    played.keyboard.press("2")
    assert saved(played) == [(FIRST, "..2"), (FIRST, "..3.3")]
    played.evaluate("""() => {
        for (let size = 2 ** 23, n = 0; size >= 1; size /= 2) try { localStorage[n++] = "x".repeat(size) } catch {}
    }""")
    played.keyboard.press("1")
    expect(played.locator("#not-saved")).to_contain_text("not saved")
    assert saved(played) == [(FIRST, "..2"), (FIRST, "..3.3")]
    click(played, "Recent", "Remove")
    assert len(saved(played)) == 2
    click(played, "Remove for good")
    expect(played.locator("#not-saved")).to_be_empty()
    assert saved(played) == [(FIRST, "..1")]


def test_work_of_version_1_opens_with_every_state_of_its_history(tab):
    tab.goto("/")
    tab.evaluate("values => void Object.assign(localStorage, values)", VERSION_1)
    walk = """async ([path, link]) => {
        const { Store, sourceIn } = await import("/files/backtrack.web/store.js");
        const { SavedGame } = await import("/files/backtrack.web/game.js");
        const game = new SavedGame(new Store(path), sourceIn(link), null), { state, view } = game;
        while (game.canUndo) game.undo();
        const states = [game.state];
        while (game.canRedo) states.push((game.redo(), game.state));
        return [state, view, states];
    }"""
    games = {tuple(key.removeprefix("backtrack/1").split("#")): text for key, text in VERSION_1.items() if "#" in key}
    assert len(games) == 4
    for place, text in games.items():
        old = json.loads(text)
        states = [*old["past"], old["state"], *reversed(old["future"])]
        assert tab.evaluate(walk, list(place)) == [old["state"], old["view"], states]
    tab.goto(f"/sudoku/#v=1&puzzle={FIRST}&tab=play")
    holds(tab, 2, 4, "marks 2")
    click(tab, "Redo", "Recent")
    tab.get_by_role("link", name=re.compile("cage")).click()
    holds(tab, 1, 1, "2")
    tab.go_back()
    holds(tab, 4, 4, "1")
