"""Test a student's program: its cases, running it, shrinking a failure and naming the slip."""
