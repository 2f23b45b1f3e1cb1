"""Policies that answer the rules' questions, and the simulations that they fly."""
