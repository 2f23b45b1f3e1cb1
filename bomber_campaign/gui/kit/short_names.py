"""The tables' names, cut to fit a card or a row. A name with none of these words is shown as it is."""

_LONGEST_GUN = 12


def abbreviated(name: str) -> str:
    return name.replace("Starboard", "Stbd")


def short_job(job: str) -> str:
    """A waist gunner is known by his side."""
    return job.replace("waist gunner", "waist")


def short_gun_name(name: str) -> str:
    name = abbreviated(name)
    return name.removesuffix(" gun").removesuffix(" turret") if len(name) > _LONGEST_GUN else name


def short_part_name(name: str) -> str:
    return abbreviated(name).removesuffix(" equipment")
