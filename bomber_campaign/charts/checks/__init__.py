"""Proofs that loaded tables fit together."""
