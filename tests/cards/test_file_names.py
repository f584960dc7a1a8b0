from pathlib import PurePath

import pytest

from labkit.cards.file_names import parse_name

NAMED = {
    "2C": "2c 2C C2 c02 cardClubs2 2_of_clubs two-of-clubs clubs/2 card_clubs_02 2♣ deuce_club",
    "3C": "3C_backup 3c-back-up backup_of_3C 3C_fallback backup/3C",
    "TH": "TH th 10H h10 0H 10_of_hearts hearts_ten cardHearts10 Hearts/10 tenOfHearts",
    "AS": "as aS sa 1s 01s s1 14S ace_of_spades aceofspades ace_of_spades2 cardSpadesA spade_1",
    "JC": "jc cj 11c jack_of_clubs jack_of_clubs2 CLUB-11-JACK JC@2x clubsJ black_jack_of_clubs",
    "QD": "200px-Playing_card_diamond_Q.svg English_pattern_queen_of_diamonds backs/QD",
    "back": "b B back Back1 red_back cardBack_blue2 BACKSIDE blackback b1fv 2B backs/blue",
}
STRAYS = """j jb 1J joker black_joker black blackjack aces hearts cards 7 15c hearts/logo
    background backdrop backup back-up feedback backup/logo Backups/notes"""


@pytest.mark.parametrize("name", NAMED)
def test_names_are_read(name):
    for stem in NAMED[name].split():
        assert parse_name(PurePath(f"{stem}.png")).name == name, stem


@pytest.mark.parametrize("stem", STRAYS.split())
def test_jokers_and_strays_are_no_card(stem):
    assert parse_name(PurePath(f"{stem}.png")) is None
