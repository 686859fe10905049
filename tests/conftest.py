import gc

from sorites.memory import collect_seldom

collect_seldom()  # as the command does


def pytest_sessionfinish():
    gc.freeze()  # or pytest's last collections take so long that xdist interrupts its worker
