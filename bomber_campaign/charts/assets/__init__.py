"""What never touches the dice: drawings, sounds, names, honours and phrases, mods first."""
