from sorites.memory import collect_seldom

collect_seldom()  # as the command does
