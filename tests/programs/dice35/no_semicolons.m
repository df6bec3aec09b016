% Shows every die and every sum.
clear all
left = 35
T = 0
while left ~= 0
  rolls = zeros(1, left)
  for I = 1:left
    rolls(I) = floor(rand*6) + 1
  end
  R = 2*sum(rolls == 2) + 3*sum(rolls == 3) - sum(rolls == 4)
  if sum(rolls == 5) > 0, R = R*2, end
  T = T + R
  left = left - sum(rolls >= 5) + sum(rolls == 1)
end
T
