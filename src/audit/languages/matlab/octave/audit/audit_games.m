function audit_games(draws_per_game)
  % AUDIT_GAMES  Plays submission.m once for each game in dice.bin, and reports on each.
  mlock();
  warning('off', 'all');
  addpath(pwd());
  file = fopen('dice.bin', 'r', 'ieee-le');
  games = fread(file, [draws_per_game, Inf], 'double');
  fclose(file);

  for fractions = games
    matlab_stream('deal', fractions);
    outcome = 'ended';
    message = '';
    try
      audit_play();
    catch failure
      if ~strcmp(failure.identifier, 'audit:stop')
        outcome = 'failed';
        message = described(failure);
      end
    end
    state = matlab_stream('state');
    if state.ran_out
      outcome = 'ran-out';
    end
    fprintf('%c%s %d %d %d %s%c', 29, outcome, state.draws, state.bounds, message, 29);
    fflush(stdout);
    if strcmp(outcome, 'failed')
      return
    end
    clear('-global');
  end
end

function message = described(failure)
  message = failure.message;
  frames = failure.stack(strncmp({failure.stack.name}, 'submission', 10));
  if ~isempty(frames) && frames(1).line > 0
    message = sprintf('line %d: %s', frames(1).line, message);
  end
end
