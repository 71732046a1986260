"""The words for the options of the magazine rules, which vector and line battles share."""

VARIANTS = {
    "count_ammunition": "Count missiles and sand",
    "long_missile_groups": "Missile batteries go on to 42, 57 and 72 launchers",
    "intense_fire_damage": "High-intensity fire also does more damage",
    "racks_fire_sand": "Missile racks can fire sand",
    "squadron_fire": "A squadron of fighters fires as one battery",
    "split_bays": "A missile bay may share its launchers among targets",
}
