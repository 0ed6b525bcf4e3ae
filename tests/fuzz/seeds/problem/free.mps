*SENSE:Maximize
OBJSENSE
 MAX
OBJNAME gain
ROWS
 N spare
 N gain
 E a
 L b
COLUMNS
 x gain -1.5e1 a 0.333333333333
 x b 1048577 $ remark
 y a -2 b 77777
 z spare 1 b 3
RHS
 gain 4 b 1e30
RANGES
 a -2
BOUNDS
 UI x 1
 BV y
 FX z 1
ENDATA
