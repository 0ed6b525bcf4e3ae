\* seed *\
min
 obj: +1 x[0,-1] -2.5e-1y + 3
st
 -1 <= x[0,-1] - 3 y + 2 z <= 2
 empty: >= 0
lazy constraints
 c2 : y + y + z => 1
bounds
 -inf <= y <= 1e30
 0 <= z <= 1
 w = 1
 x[0,-1] free
bin
 x[0,-1] y
gen
 z
semi
end
