% Plays a script for each of many seeds. batch.rs reads the marks that start with "batch", and
% model/trace.rs describes those that start with "dice".

function dice_batch(entry, resets, request)
  global dice__run dice__is_traced
  % Each column is a seed and its State. The first is that of a fresh MATLAB.
  states = reshape(dice_contents([request, '.states'], 'uint32=>uint32'), 626, []);
  settings = @(k) struct('Seed', states(1, k), 'State', states(2:end, k));
  typed = dice_contents([request, '.typed'], 'char=>char')';
  block = str2double(getenv('DICE_TRACE'));
  dice__is_traced = ~isnan(block);
  persistent is_on_path
  if isempty(is_on_path)
    folders = {'for_batch', 'for_trace'}(1:1 + dice__is_traced);
    cellfun(@(name) addpath([fileparts(mfilename('fullpath')), '/', name]), folders);
    is_on_path = true;
  end
  for k = 2:columns(states)
    dice__run = struct('shuffled', settings(k), 'shuffles', 0, 'typed', typed, 'read', 0, ...
                       'block', block, 'drawn', 0, 'sums', [0, 0], 'is_seeded', false);
    dice_twister('seed', settings(1));
    dice_tell('batch begin');
    if dice__is_traced
      dice_tell('dice start');
    end
    try
      dice_game(entry);
    catch failure
      dice_tell(['batch error ', dice_described(failure)]);
    end
    dice_tell('batch end');
    fclose('all');
    globals = who('global');
    clear('-global', 'dice_sources', globals{~strcmp(globals, 'dice__run') & ~strcmp(globals, 'dice__is_traced')});
    clear('-functions', 'dice_m_warning', resets{:});
  end
end

function contents = dice_contents(name, precision)
  file = fopen(name, 'r', 'ieee-le');
  contents = fread(file, Inf, precision);
  fclose(file);
end

function dice_tell(words)
  builtin('fputs', 1, [char(30), words, char(31)]);
end

function byte = dice_typed_byte()
  % Each run of a batch reads the input from its start.
  global dice__run
  if isempty(dice__run)
    byte = fread(stdin, 1, 'char=>char');
  else
    byte = dice__run.typed(dice__run.read + 1:min(end, dice__run.read + 1));
    dice__run.read = dice__run.read + 1;
  end
end

function seed = dice_batch_clock()
  global dice__run
  dice_tell('batch clock');
  seed = double(dice__run.shuffled.Seed);
end

function time = dice_batch_time()
  % What `clock` gives, so that sum(100 * clock) is the seed.
  seed = dice_batch_clock();
  time = [0, 0, 0, 0, 0, seed / 100 + eps(seed / 100) * (100 * (seed / 100) < seed)];
end

function seed = dice_noted_seed(seed, name)
  % In a batch, notes a seeding, and gives each shuffle its seed.
  global dice__run
  if isempty(dice__run)
    return
  elseif ischar(seed)
    seed = mod(dice_batch_clock() + dice__run.shuffles, 2^32);
    dice__run.shuffles = dice__run.shuffles + 1;
  end
  if ~isnumeric(seed)
    return
  elseif floor(dice__run.drawn / 65536) == dice__run.block
    dice_tell(sprintf('dice seed %s(%d) %s', name, seed, dice_site()));
  end
  if ~dice__run.is_seeded
    dice__run.is_seeded = true;
    dice_tell(sprintf('batch seed %d', seed));
  end
  if seed == dice__run.shuffled.Seed
    seed = dice__run.shuffled;
  end
end

function site = dice_site()
  % The script's own line and file.
  site = '0 ';
  for frame = dbstack()'
    name = regexp(frame.file, '(dice_u\d\w*)\.m$', 'tokens', 'once');
    if ~isempty(name)
      site = sprintf('%d %s', frame.line, name{1});
      return
    end
  end
end

function dice_trace_draws(values, call, bounds)
  global dice__run
  key = 0;
  if ~isempty(bounds)
    call = sprintf('randi(%d,%d)', bounds);
    key = mod(251 * mod(bounds(1), 65536) + mod(bounds(2), 65536), 65536);
  end
  done = 0;
  while done < numel(values)
    count = min(numel(values) - done, 65536 - mod(dice__run.drawn, 65536));
    part = floor(mod(abs(values(done + (1:count))), 1) * 2^32);
    if floor(dice__run.drawn / 65536) == dice__run.block
      builtin('fputs', 1, sprintf(["\036dice draw %d ", call, ' ', dice_site(), "\037"], part));
    end
    dice__run.sums = dice__run.sums + [sum(part), key * sum(mod(part, 65536))];
    dice__run.drawn = dice__run.drawn + count;
    done = done + count;
    if mod(dice__run.drawn, 65536) == 0
      dice_tell(sprintf('dice sums %d %d', dice__run.sums));
      dice__run.sums = [0, 0];
    end
  end
end

function varargout = dice_trace_print(name, values)
  [varargout{1:nargout}] = builtin(name, values{:});
  dice_tell(['dice printed ', dice_site()]);
end
