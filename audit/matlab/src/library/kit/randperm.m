function order = randperm(n, k)
  % RANDPERM  MATLAB's randperm(n) and randperm(n, k) for GNU Octave.
  if ~isscalar(n) || n < 0 || n ~= fix(n) || (nargin == 2 && (~isscalar(k) || k < 0 || k > n || k ~= fix(k)))
    error('MATLAB:randperm:inputType', 'randperm: N and K must be whole numbers with 0 <= K <= N');
  end
  n = double(n);
  if nargin == 1
    [~, order] = sort(matlab_stream('draw', [n, 1])');
  elseif k == 0
    order = zeros(1, 0);
  elseif k == n
    order = 1;
    for value = 2:n
      order = inserted(order, value);
    end
  elseif k >= n / 4
    order = selected(n, double(k));
  else
    order = picked(n, double(k));
  end
end

function order = inserted(order, value)
  order(end + 1) = value;
  place = 1 + floor(matlab_stream('draw', 1) * numel(order));
  order([place, end]) = order([end, place]);
end

function order = selected(n, k)
  % Walks up through 1:n, and shuffles in each value that it takes.
  order = [];
  passed = 0;
  for wanted = k:-1:1
    fraction = matlab_stream('draw', 1);
    chance = wanted / (n - passed);
    while fraction > chance
      passed = passed + 1;
      chance = chance + (1 - chance) * (wanted / (n - passed));
    end
    passed = passed + 1;
    order = inserted(order, passed);
  end
end

function order = picked(n, k)
  % Draws from 1:n without building it: only the cells that have changed are kept.
  left = n:-1:n - k + 1;
  places = 1 + floor(matlab_stream('draw', [k, 1])' .* left);
  moved = zeros(1, k);
  order = zeros(1, k);
  for i = 1:k
    held = [places(i), moved(places(1:i - 1) == places(i))];
    last = [left(i), moved(places(1:i - 1) == left(i))];
    order(i) = held(end);
    moved(i) = last(end);
  end
end
