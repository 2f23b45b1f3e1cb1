"""Odds and measured losses, flown on worker processes while the window stays free."""
