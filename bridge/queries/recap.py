"""Sums up a combat. The players' recap adds up only the cards that they were shown."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from bridge.actions.replies import audience
from bridge.journal.records import Record
from bridge.journal.revisions import effective
from bridge.journal.writer import Journal
from bridge.protocol.cards import CardAttack
from bridge.protocol.recap import Lying, Recap, Spent, Tally
from bridge.protocol.replies import RecapReply
from bridge.protocol.requests import GetRecap
from bridge.secrets.audience import Audience
from bridge.secrets.card_filter import is_hit_points
from rules import ChangeResource, Outcome, Snapshot, apply
from rules.core.conditions import FLED
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.scene.snapshot import STOCK
from rules.core.text import Text, text
from rules.engine.looking import look_at
from rules.engine.registry import find_ruleset

Counts = defaultdict[str, Counter[str]]


async def recaps(journal: Journal, table: str, request: GetRecap) -> RecapReply:
    def sum_up() -> RecapReply:
        played = effective(journal.reader, table, request.snapshot.scene, request.combat)
        public, whole = (_recap(request, played, gm=gm) for gm in (False, True))
        return RecapReply(recap=public, gm_recap=whole)

    return await journal.in_thread(sum_up, slow=True)


def _recap(request: GetRecap, played: Sequence[tuple[Record, Outcome]], *, gm: bool) -> Recap:
    """Adds up `played`, which has the combat's outcomes as they now stand, oldest first."""
    counts: Counts = defaultdict(Counter)
    spent: Counts = defaultdict(Counter)
    scenes, fought, rounds = [], set[str](), 0
    for record, outcome in played:
        scene, context = record.snapshot, record.inputs.context
        if not gm and any(context.get(key, to) != to for key, to in request.public.items()):
            continue
        reader = audience(record, gm=gm)
        card = reader.result_card(outcome)
        if not card.lines:
            continue
        scenes.append(apply(scene, [e for e in outcome.effects if e.kind == "status"]))
        fought.update(scene.clock.order if scene.clock else ())
        rounds = max(rounds, scene.clock.round if scene.clock else 0)
        for attack in card.attacks:
            _count(counts, attack)
        for change in _spending(outcome):
            if reader.knows([change.token]):
                label = f"{record.inputs.settings.ruleset}.sheet.{change.resource}"
                spent[change.token][label] -= change.delta

    scene = _everyone([*scenes, request.snapshot], gm=gm)
    reader, down = Audience(scene, gm=gm), find_ruleset(request.settings.ruleset).down_statuses
    # The status ends with the next fight, so the combat's own scenes tell who ran from this one.
    last_seen = _everyone(scenes, gm=gm).tokens if scenes else ()
    fled = {token.id for token in last_seen if FLED in token.statuses} & fought
    tallies = [
        Tally(
            token=token.id,
            name=reader.name(token.id),
            party=reader.is_party(token.id),
            down=not down.isdisjoint(token.statuses),
            fled=token.id in fled,
            spent=tuple(Spent(label=text(key), amount=n) for key, n in spent[token.id].items()),
            **counts[token.id],
        )
        for token in scene.tokens
        if token.id in counts or token.id in spent or token.id in fled
    ]
    return Recap(
        rounds=rounds,
        tallies=tuple(sorted(tallies, key=lambda tally: not tally.party)),
        lying=tuple(_lying(request, reader)),
    )


def _count(counts: Counts, attack: CardAttack) -> None:
    shooter = counts[attack.shooter] if attack.shooter else Counter()
    if not attack.follow_up and attack.style != "heal":
        shooter.update(shots=1, hits=attack.result == "hit")
    shooter.update(jams=attack.result == "jam", rounds=attack.rounds)
    for victim in (victim for victim in attack.victims if not victim.wall):
        counts[victim.token]["taken"] += victim.damage
        if not victim.friendly and victim.token != attack.shooter:
            shooter.update(dealt=victim.damage, drops=victim.dropped)


def _spending(outcome: Outcome) -> Iterator[ChangeResource]:
    """Yields what was spent, apart from hit points and stock, which count as damage and rounds."""
    for effect in outcome.effects:
        if isinstance(effect, ChangeResource) and effect.delta < 0:
            resource = effect.resource
            if not is_hit_points(resource) and not resource.startswith(STOCK):
                yield effect


def _everyone(scenes: Sequence[Snapshot], *, gm: bool) -> Snapshot:
    """Gives each token as this audience last saw it: the fallen are often deleted or hidden."""
    seen = {token.id: token for scene in scenes for token in scene.tokens if gm or not token.hidden}
    return scenes[-1].but(tokens=tuple(seen.values()))


def _lying(request: GetRecap, reader: Audience) -> Iterator[Lying]:
    fight = look_at(request.snapshot, request.settings)
    down = fight.ruleset.down_statuses
    for token in request.snapshot.tokens:
        if token.player or down.isdisjoint(token.statuses) or (token.hidden and not reader.gm):
            continue
        left = _loot(fight, fight.fighters[token.id])
        if guns := tuple(reader.weapon(label, token.id) for label in left):
            yield Lying(token=token.id, name=reader.name(token.id), guns=guns)


def _loot(fight: AnyFight, who: Fighter) -> Iterator[Text]:
    """Names the weapons on a body. A grenade is gone once the last one has been thrown."""
    ruleset = fight.ruleset
    for key in who.holdings.guns:
        if not (weapon := fight.still_carried(who, key)) or ruleset.is_innate(weapon):
            continue
        if ruleset.stock_of(weapon) != "self" or ruleset.weapon_ready(fight, who, weapon):
            yield weapon.label
