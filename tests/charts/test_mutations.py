"""A mod that passes the check cannot crash a mission. Set MUTANTS for a longer hunt."""

import os
from random import Random

import pytest

from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.problems import BadTables

from .making import loaded
from .mutants import fly_at_random, mutant
from .oddities import ODDITIES

MUTANTS = int(os.environ.get("MUTANTS", "6"))
"""How many that pass the check are flown in each campaign."""


@pytest.mark.parametrize("theatre_id", ["eighth", "b17g", "foggia", "lancaster", "benghazi"])
def test_a_mutant_is_refused_with_its_place_or_flies_to_the_end(theatre_id):
    flown = 0
    for seed in range(MUTANTS * 10):
        try:
            theatre = load_theatre(theatre_id, [mutant(Random(f"{theatre_id}/{seed}"), theatre_id)])
        except BadTables as bad:
            assert all(problem.place.file.endswith(".csv") for problem in bad.problems), seed
            continue
        for sortie in range(3):
            flight = fly_at_random(theatre, f"{seed}/{sortie}")
            assert flight.phase == "over" and all(man.fate for man in flight.crew.values()), seed
        if (flown := flown + 1) == MUTANTS:
            break
    assert flown == MUTANTS


@pytest.mark.parametrize("oddity", ODDITIES)
def test_an_odd_but_lawful_mod_flies(oddity):
    theatre = loaded(ODDITIES[oddity], "odd")
    assert all(fly_at_random(theatre, seed).phase == "over" for seed in range(MUTANTS))
