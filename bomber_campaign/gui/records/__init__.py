"""The screens for reading back: service records, the tour at a glance, logs, replays and reports."""
