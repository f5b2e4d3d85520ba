"""What everyone at a table sees, kept up to date and checked against its proofs."""

from collections.abc import Callable

from msgspec.structs import replace

from baccarat_client.session.updates import ProofFailed, RealCards, Verified
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.wire.events import Event, Result, RoundVoid, UnknownEvent
from baccarat_protocol.wire.proofs import ProofChecker, ProofError
from baccarat_protocol.wire.replies import Snapshot
from baccarat_protocol.wire.view import apply

Verdict = Verified | RealCards | ProofFailed | None

_KEPT_OUTCOMES = 16

# These would go stale in the view. The seat has them up to date.
_NOT_IN_VIEW = dict.fromkeys(
    ("id", "now", "pool", "rev", "stakes", "ready", "balance", "balance_version", "net")
) | dict.fromkeys(("settlements", "leaderboard", "place"))


class PublicTable:
    """Sessions may share one. `catching_up` has the rounds whose missed end is being fetched."""

    def __init__(self, snapshot: Snapshot, verify: bool = True) -> None:
        self.view = snapshot
        self.outcomes: dict[int, tuple[Result | RoundVoid, Rules]] = {}
        self.catching_up: set[int] = set()
        self.checker = ProofChecker() if verify else None
        self.verified_hands = 0
        self._had_real_cards = False
        self.proof_error: ProofError | None = None

    def has_ended(self, round: int) -> bool:
        view = self.view
        return (view.round, view.phase not in ("betting", "dealing")) > (round, False)

    def start_over(self, snapshot: Snapshot) -> Verdict:
        self.view = replace(snapshot, **_NOT_IN_VIEW)
        if snapshot.result and snapshot.result.shoe == snapshot.shoe:
            self._keep(snapshot.result, snapshot.rules)
        return self._judge(self.checker, lambda checker: checker.pin(snapshot))

    def advance(self, event: Event | UnknownEvent) -> Verdict:
        self.view = apply(self.view, event)
        if isinstance(event, UnknownEvent):
            return None
        if isinstance(event, Result | RoundVoid):
            self._keep(event, self.view.rules)
        return self._judge(self.checker, lambda checker: checker.check(event), event)

    def finish(self, before: Snapshot, outcome: Result | RoundVoid) -> Verdict:
        """Check the end of the round that was in play `before` events went missing."""

        def check(checker: ProofChecker) -> None:
            checker.pin(before)
            checker.check(outcome)

        self._keep(outcome, before.rules)
        return self._judge(self.checker and ProofChecker(), check, outcome)

    def fail(self, error: ProofError) -> Verdict:
        if self.checker is None or self.proof_error:
            return None
        self.proof_error = error
        return ProofFailed(self.view.table, error)

    def _judge(
        self,
        checker: ProofChecker | None,
        check: Callable[[ProofChecker], None],
        event: Event | None = None,
    ) -> Verdict:
        if checker is None or self.proof_error:
            return None
        try:
            check(checker)
        except ProofError as error:
            return self.fail(error)
        had, self._had_real_cards = self._had_real_cards, self.view.rules.real_cards
        if self._had_real_cards and not had:
            return RealCards(self.view.table)
        if not isinstance(event, Result) or event.entered_by:
            return None
        self.verified_hands += 1
        return Verified(self.view.table, event.round)

    def _keep(self, outcome: Result | RoundVoid, rules: Rules) -> None:
        self.outcomes[outcome.round] = outcome, rules
        if len(self.outcomes) > _KEPT_OUTCOMES:
            del self.outcomes[min(self.outcomes)]
