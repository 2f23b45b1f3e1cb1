"""The long charts as published, written out apart from the game's own tables."""

# B-3. No gun can fire at a fighter marked *.
WAVES = {
    11: "Me109 6 high",
    12: "Me109 1:30 high, Me109 9 level",
    13: "FW190 12 high, FW190 1:30 high, FW190 3 high",
    14: "Me109 12 high, Me109 10:30 high, Me109 1:30 high, Me109 12 level",
    15: "FW190 12 high, FW190 10:30 level, FW190 9 level, FW190 6 high, FW190 vertical dive*",
    16: "no attackers",
    21: "FW190 vertical dive",
    22: "Me110 12 low, Me110 10:30 low",
    23: "FW190 12 high, FW190 3 level, FW190 3 high",
    24: "Me109 12 high, Me109 3 high, Me109 9 high, Me109 9 level",
    25: "FW190 12 high, FW190 1:30 high, FW190 3 high, FW190 6 high, FW190 9 high",
    26: "no attackers",
    31: "Me110 vertical climb",
    32: "FW190 10:30 high, FW190 3 level",
    33: "Me109 12 level, Me109 12 high, Me109 1:30 level",
    34: "FW190 10:30 high, Me110 vertical climb",
    35: "FW190 12 level, FW190 1:30 low",
    36: "no attackers",
    41: "Me109 12 high",
    42: "Me109 12 level, Me109 1:30 high",
    43: "FW190 12 high, Me109 1:30 level, Me109 3 level",
    44: "FW190 12 high, FW190 12 low, Me109 1:30 level, Me110 6 low",
    45: "Me109 10:30 level, Me109 12 level, Me110 10:30 low",
    46: "no attackers",
    51: "FW190 10:30 high",
    52: "Me110 6 level, Me110 9 low",
    53: "Me110 12 low, Me110 10:30 level, Me110 6 low",
    54: "Me109 12 low, Me109 12 level, Me109 12 high, Me109 9 high",
    55: "FW190 12 low, Me109 12 level, Me109 12 high, Me109 10:30 level",
    56: "no attackers",
    61: "Me109 vertical dive",
    62: "Me109 3 low, Me110 1:30 low",
    63: "FW190 10:30 high, FW190 12 high, FW190 1:30 high",
    64: "FW190 12 level, FW190 1:30 level, FW190 3 low, FW190 9 high",
    65: "Me109 12 level, Me109 3 high, Me109 1:30 high, Me109 6 high, Me109 vertical dive*",
    66: "random event",
}

# M-1 for the B-17F: the rolls that hit an Me109, an FW190 and an Me110.
GUNNERY = {
    "12 high": "top 666, nose 666",
    "12 level": "top 666, nose 666",
    "12 low": "ball 666, nose 666",
    "1:30 high": "top 666, starboard_cheek 666, starboard_waist 666",
    "1:30 level": "starboard_cheek 666",
    "1:30 low": "ball 666, starboard_cheek 666",
    "10:30 high": "top 666, port_cheek 666, port_waist 666",
    "10:30 level": "port_cheek 666",
    "10:30 low": "ball 666, port_cheek 666",
    "3 high": "top 554, starboard_waist 666",
    "3 level": "top 554, ball 554, starboard_waist 666",
    "3 low": "ball 554, starboard_waist 666",
    "9 high": "top 554, port_waist 666",
    "9 level": "top 554, ball 554, port_waist 666",
    "9 low": "ball 554, port_waist 666",
    "6 high": "top 443, radio 666, tail 443",
    "6 level": "tail 443",
    "6 low": "ball 443, tail 443",
    "vertical dive": "top 666, radio 666",
    "vertical climb": "ball 333",
}

TARGETS = {
    ("eighth", "G-1"): """
        1 St. Omer (airfield); 2 Cherbourg (airfield); 3 Amiens (rail yard); 4 Meaulte (aircraft works);
        5 Abbeville (airfield); 6 Lille (industry)""",
    ("eighth", "G-2"): """
        1 Abbeville (airfield); 2 Meaulte (aircraft works); 3 Lille (industry); 4 Rotterdam (shipyard);
        5 Antwerp (industry); 6 Rouen (rail yard)""",
    ("eighth", "G-3"): """
        11 St. Omer (airfield); 12 Cherbourg (airfield); 13 Amiens (rail yard); 14 Meaulte (aircraft works);
        15 Abbeville (airfield); 16 Lille (industry); 21 Rotterdam (shipyard); 22 Antwerp (industry);
        23 Rouen (rail yard); 24-25 Paris (industry); 26-31 Romilly-sur-Seine (aircraft works);
        32-33 Rennes (rail yard); 34-35 Brest (U-boat pens) flak+1; 36-41 Lorient (U-boat pens) flak+1;
        42-44 St. Nazaire (U-boat pens) flak+1; 45-46 Wilhelmshaven (U-boat pens) flak+1;
        51-52 Emden (industry); 53-54 Vegesack (U-boat pens) flak+1; 55-56 Bremen (aircraft works);
        61-62 Hamm (rail yard); 63-64 La Rochelle (U-boat pens) flak+1; 65-66 Kiel (U-boat pens) flak+1""",
    ("b17g", "G-3a"): """
        11-12 Amsterdam (aircraft works); 13-14 Cologne (industry); 15-16 Bonn (industry);
        21 Düsseldorf (industry); 22-23 Saarbrücken (industry); 24 Osnabrück (aircraft works);
        25-26 Frankfurt (industry); 31-32 Mannheim (industry) flak+1; 33-34 Kassel (aircraft works) flak+1;
        35 Karlsruhe (aircraft works); 36 Münster (aircraft works); 41 Offenburg (aircraft works);
        42-43 Hamburg (U-boat pens) flak+1; 44-45 Brunswick (industry) flak+1; 46 Hannover (industry);
        51 Hannover (aircraft works) flak+1; 52-53 Schweinfurt (industry) flak+1; 54 Stuttgart (industry);
        55-56 Friedrichshafen (industry); 61-62 Magdeburg (industry) flak+1; 63 Leipzig (aircraft works);
        64 Brandenburg (aircraft works); 65 Berlin (industry) flak+1; 66 Berlin (government) flak+1""",
    ("foggia", "G-3"): """
        11 Anzio (ground support) flak-3; 12 Aviano (airfield); 13 Belgrade (airfield);
        14 Belgrade (rail yard); 15-16 Brod (rail yard); 21 Bucharest (rail yard);
        22 Budapest (aircraft works); 23 Fiume (oil); 24 Klagenfurt (airfield);
        25 Klagenfurt (aircraft works); 26 Maribor (aircraft works); 31 Mostar (airfield);
        32-33 Nis (rail yard); 34 Piraeus (dockyard); 35-36 Ploesti (rail yard); 41 Pola (dockyard);
        42 Regensburg (aircraft works) flak+1; 43 Reggio Emilia (rail yard); 44 Rimini (rail yard);
        45 Rome (airfield); 46 Rome (rail yard); 51-52 Sofia (rail yard); 53 Steyr (aircraft works) flak+1;
        54 Toulon (U-boat pens) flak+1; 55 Turin (industry); 56 Turin (rail yard); 61 Udine (airfield);
        62-63 Verona (rail yard); 64 Villaorba (airfield); 65 Wiener Neustadt (aircraft works);
        66 Zagreb (airfield)""",
    ("lancaster", "G-3"): """
        2 Ludwigshafen (industry); 3 Leipzig (aircraft works); 4 G-3.north; 5 Frankfurt (industry);
        6-8 Berlin (industry); 9 Stuttgart (industry); 10 G-3.south; 11 G-3.ruhr; 12 Nuremberg (industry)""",
    ("lancaster", "G-3.north"): """
        1-2 Brunswick (industry); 3-4 Magdeburg (industry); 5-6 Stettin (industry)""",
    ("lancaster", "G-3.south"): """
        1-3 Augsburg (aircraft works); 4-6 Schweinfurt (ball bearings)""",
    ("lancaster", "G-3.ruhr"): """
        1-3 Essen (industry) run+1; 4-6 Leverkusen (industry) run+1""",
}

# G-11: how many zones the routes have, and the CRC-32 of their sorted rows (see test_charts.py).
ROUTES = {
    "eighth": (91, 2366010978),
    "b17g": (141, 3236077708),
    "foggia": (111, 178186554),
    "lancaster": (102, 3385212141),
}
