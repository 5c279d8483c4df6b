"""What the complete search concludes between guesses. Three rules run until nothing changes.

reach    a vertex can be step k only if one neighbour can be k - 1 and another k + 1
singles  a step left with one vertex goes there, and a settled step is struck from the others
pairs    a vertex with just two usable moves uses both, and one with two used has no other

Each returns False on a contradiction.
"""

from knightweb.puzzle.board import Array
from knightweb.solvers.kernels import EXHAUSTED, FOUND, PAUSED, inline_kernel, no_alloc_kernel
from knightweb.solvers.tours.clues.sheet import (
    HEAD,
    StepSheet,
    arcs_of,
    dequeue,
    narrow,
    settle,
    waiting,
    words_of,
)
from knightweb.solvers.tours.clues.step_sets import (
    BITS,
    Word,
    bit_within,
    first_step_in,
    lowest_bit,
    may_be,
    steps_after,
    steps_before,
    steps_beside,
    without_lowest_bit,
)
from knightweb.solvers.tours.graph import NOBODY

UNSETTLED = 0  # in place of a word's number; word 0 of a step set is always empty


@inline_kernel
def _reach(sheet: StepSheet, here: int) -> bool:
    can, last_step = sheet.can, len(sheet.can) - 1
    possible = False
    for word in words_of(sheet, here):
        if not can[here, word]:
            continue
        # The steps at which the neighbours so far let a tour enter, leave, and do both.
        entered, left = bit_within(word, 0), bit_within(word, last_step)
        both = entered & left
        for arc in arcs_of(sheet, here):
            there = sheet.graph.to[arc]
            enter, leave = steps_after(can, there, word), steps_before(can, there, word)
            both |= (entered & leave) | (left & enter)
            entered |= enter
            left |= leave
        narrow(sheet, here, word, both)
        possible |= can[here, word] != 0
    return possible


@inline_kernel
def _settled_word(sheet: StepSheet, vertex: int) -> int:
    """The word that holds the vertex's only step, or UNSETTLED."""
    found = UNSETTLED
    for word in words_of(sheet, vertex):
        bits = sheet.can[vertex, word]
        if not bits:
            continue
        if found != UNSETTLED or without_lowest_bit(bits):
            return UNSETTLED
        found = word
    return found


@inline_kernel
def _has_every_step(steps: Array, words: int, count: int) -> bool:
    missing = 0
    for word in range(1, words - 1):
        in_word = min(BITS, count - first_step_in(word))
        missing |= steps[word] ^ ((1 << in_word) - 1)
    return missing == 0


@no_alloc_kernel
def _singles(sheet: StepSheet) -> bool:
    can = sheet.can
    count, words = can.shape
    settled = sheet.scratch[0]
    # The steps that one vertex or more can be, that two or more can be, and that are settled.
    once, twice, taken = sheet.scratch[1], sheet.scratch[2], sheet.scratch[3]
    for word in range(words):
        once[word] = twice[word] = taken[word] = 0
    for vertex in range(count):
        settled[vertex] = word = _settled_word(sheet, vertex)
        if taken[word] & can[vertex, word]:
            sheet.blame[vertex] += 1
            return False
        taken[word] |= can[vertex, word]
        for word in words_of(sheet, vertex):
            twice[word] |= once[word] & can[vertex, word]
            once[word] |= can[vertex, word]
    if not _has_every_step(once, words, count):
        return False
    for vertex in range(count):
        if settled[vertex] != UNSETTLED:
            continue
        for word in words_of(sheet, vertex):
            narrow(sheet, vertex, word, ~taken[word])
            only_here = can[vertex, word] & ~twice[word]
            if only_here:
                settle(sheet, vertex, word, lowest_bit(only_here))
    return True


@inline_kernel
def _usable(sheet: StepSheet, here: int, there: int) -> bool:
    """Whether the two can still be consecutive steps."""
    common = 0
    for word in words_of(sheet, here):
        common |= sheet.can[here, word] & steps_beside(sheet.can, there, word)
    return common != 0


@inline_kernel
def _needs_all_its_moves(sheet: StepSheet, here: int) -> bool:
    if may_be(sheet.can, here, 0) or may_be(sheet.can, here, len(sheet.can) - 1):
        return False
    usable = 0
    for arc in arcs_of(sheet, here):
        usable += _usable(sheet, here, sheet.graph.to[arc])
    return usable == 2


@inline_kernel
def _steps_joined_to(can: Array, one: int, other: int, word: int) -> Word:
    """The steps that are next to `one`, and to `other` too unless that is NOBODY."""
    if other == NOBODY:
        return steps_beside(can, one, word)
    forwards = steps_after(can, one, word) & steps_before(can, other, word)
    backwards = steps_after(can, other, word) & steps_before(can, one, word)
    return forwards | backwards


@no_alloc_kernel
def _pairs(sheet: StepSheet) -> bool:
    count, needy = len(sheet.can), sheet.scratch[0]
    for here in range(count):
        needy[here] = _needs_all_its_moves(sheet, here)
    for here in range(count):
        one = other = NOBODY  # the neighbours that need their move to here
        for arc in arcs_of(sheet, here):
            there = sheet.graph.to[arc]
            if needy[there] and _usable(sheet, there, here):
                if other != NOBODY:
                    sheet.blame[here] += 1
                    return False
                one, other = there, one
        if one != NOBODY:
            for word in words_of(sheet, here):
                narrow(sheet, here, word, _steps_joined_to(sheet.can, one, other, word))
    return True


@no_alloc_kernel
def narrow_all(sheet: StepSheet, pause_at: int) -> int:
    """FOUND when nothing more follows, or EXHAUSTED on a contradiction.

    PAUSED when the work done, as `HEAD` measures it, comes to `pause_at`.
    """
    while waiting(sheet):
        while waiting(sheet):
            if sheet.state[HEAD] >= pause_at:
                return PAUSED
            here = dequeue(sheet)
            if not _reach(sheet, here):
                sheet.blame[here] += 1
                return EXHAUSTED
        pause_at -= len(sheet.can)  # the other two rules look at every vertex
        if not _singles(sheet):
            return EXHAUSTED
        if not waiting(sheet) and not _pairs(sheet):  # the dearest rule comes last
            return EXHAUSTED
    return FOUND
