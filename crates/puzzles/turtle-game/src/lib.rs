//! Decides who wins the turtle path game.
