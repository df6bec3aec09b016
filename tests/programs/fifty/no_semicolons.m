% Never seeds, rolls with rand, and shows everything.
clear all
worth = [5 5 0 5 5 25]
s = 0
while ~(s >= 50)
  d = ceil(6*rand(1,2))
  if d(1) == d(2), s = (s + worth(d(1))) * (d(1) ~= 3), end
end
disp('Your final score is')
disp(s)
disp('You reached a total score of 50 or more!')
