"""Tests whether a reasoner's answers hold up when SimpleLogic's distribution shifts."""
