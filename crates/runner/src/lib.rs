//! Checks puzzle solvers against JSON fixtures.
