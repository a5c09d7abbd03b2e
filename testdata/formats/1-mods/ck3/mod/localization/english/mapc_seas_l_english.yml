l_english:
 west_sea:0 "West Sea"
 east_sea:0 "East Sea"
