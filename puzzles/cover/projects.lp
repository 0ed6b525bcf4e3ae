\ Which projects to fund, for the most profit.
Maximize
 profit: 9 bridge + 7.5 tunnel + 4 ferry + 3 road - 2
Subject To
 crossing: bridge + tunnel + ferry = 1
 access: bridge - road <= 0
 budget: 60 bridge + 70 tunnel + 20 ferry + 35 road <= 90
Binary
 bridge tunnel ferry road
End
