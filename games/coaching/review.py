"""The coach's review of a case: what it found, in the order in which it happened."""

from cases.content import Museum
from games.coaching import clues, searches, suspects
from games.coaching.advice import advice
from games.engine.coach import Steps, findings
from tabletop.results.coaching import Review


def review(museum: Museum, steps: Steps) -> Review:
    last = steps[-1].state
    checks, choices = list(findings.checks(steps)), list(findings.choices(steps))
    arrests = list(findings.arrests(steps))
    notes = list(searches.notes(museum, checks))
    rulings: list[findings.Ruling] = []
    if last.deal.case.named_culprits:
        notes += [note for choice in choices for note in clues.on_proof(choice)]
    else:
        rulings = list(findings.rulings(steps))
        notes += [note for choice in choices for note in clues.on_choice(choice)]
        notes += suspects.on_rulings(museum, last, rulings)
        notes += suspects.on_kept_cards(museum, choices)
        notes += clues.on_certainty(steps, choices)
        notes += [note for arrest in arrests for note in suspects.on_arrest(museum, arrest)]
    notes.sort(key=lambda note: note.step)
    return Review(notes, advice(museum, steps, checks, choices, rulings, arrests))
