//! Faithful ports of three dice assignments.
