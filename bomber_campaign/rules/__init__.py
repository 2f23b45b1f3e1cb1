"""The campaign game, a module for each part of a mission. Rules change a Flight and talk to a Referee."""
