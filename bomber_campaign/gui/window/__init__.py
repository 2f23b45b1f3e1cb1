"""The main window: its menus, its navigation, and its care for the open tour."""
