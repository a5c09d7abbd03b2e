l_english:
 ash:0 "Ash"
 elm:0 "Elm"
 birch:0 "Birch"
 west_sea:0 "West Sea"
 dale:0 "Däl"
 east_sea:0 "East Sea"
 cedar:0 "Cedar"
