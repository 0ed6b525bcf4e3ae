* One worker by day, one or two by night, and at most 20 hours in all.
NAME          SHIFTS
ROWS
 N  WAGES
 E  DAY
 G  NIGHT
 L  HOURS
COLUMNS
    MARKER    'MARKER'                 'INTORG'
    ANN       WAGES             12.5   DAY                  1
    ANN       NIGHT                1   HOURS               16
    BOB       WAGES                6   DAY                  1
    BOB       HOURS                8
    CY        WAGES                5   NIGHT                1
    CY        HOURS               14
    DI        WAGES             6.25   NIGHT                1
    DI        HOURS               10
    MARKER    'MARKER'                 'INTEND'
RHS
    RHS       DAY                  1   NIGHT                1
    RHS       HOURS               20
RANGES
    RNG       NIGHT                1
BOUNDS
 UP BND       ANN                  1
 BV BND       BOB
ENDATA
