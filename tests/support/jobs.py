"""Jobs for testing the pool. They are here so that a worker can import them."""

import os
import time


def pid(budget):
    return os.getpid()


def standard_input(budget):
    return os.read(0, 1)


def endless(budget):
    while True:
        budget.check("Going on")
        time.sleep(0.01)


def deaf(budget):
    time.sleep(600)


def greedy(budget):
    hoard = []
    while True:
        hoard.append(b"x" * 10_000_000)
        time.sleep(0.005)


def crash(budget):
    os._exit(1)


def bug(budget):
    raise KeyError("a bug")


def niceness_after(seconds, budget):
    time.sleep(seconds)
    budget.check("Going on")
    return os.nice(0)
