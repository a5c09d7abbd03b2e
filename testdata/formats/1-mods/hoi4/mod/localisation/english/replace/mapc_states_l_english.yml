l_english:
 STATE_1:0 "forest"
 STATE_2:0 "isles"
 STRATEGICREGION_1:0 "west"
 STRATEGICREGION_2:0 "Sea"
