"""Lists words that the inflection tables give as both nouns and verbs, and that rulebooks mostly use as nouns."""

# These often start a compound noun, so "bus passes" in a list is taken for one before it is taken for an action.
SELDOM_VERBS = frozenset(
    "air baby badge bag bank bath beach bed bicycle bike boat bread breakfast bus butter cab canoe card"
    " carpet chicken class club coffee college concert cream desk dinner dog door egg eye ferry field floor"
    " flower fruit fuel game garage garden gas gift glass golf ground guest gun holiday horse hospital hotel"
    " ice jet key kit lunch machine meal milk motor oil orange paper party pencil petrol picnic pool power"
    " radio rail road room salt school sea season snack sport staff sugar summer table taxi tea team tent"
    " ticket toll tool tram truck uniform van video weekend wheel window wine winter".split()
)

# These end titles, as in "Riverside Tennis Club rules".
IN_TITLES = frozenset(
    "arrangements awards basics benefits bookings bylaws charges checks claims codes contents costs"
    " definitions details discounts entitlements facts fees fines grants guidelines guides hours instructions"
    " licences licenses limits loans notes notices orders passes permits plans policies practices prices"
    " principles procedures processes provisions rates records refunds regulations reports restrictions"
    " returns rewards rights rules schedules services standards terms tickets updates".split()
)
