% Answers the script's prompts from the plan, and shows its dialogs as text.

function site = dice_asking(site)
  global dice__site
  dice__site = site;
  fprintf(1, "\036at %d\037", site);
end

function answer = dice_reply(prompt)
  % A prompt that comes again before any die has refused the last answer, and gets the next.
  % Once the game has had its dice, a prompt that is not part of a round is asking for another.
  global dice__plan dice__site dice__asked dice__drawn dice__needed
  persistent in_rounds
  prompt = strjoin(dice_cells(prompt)(:)', ' ');
  fputs(1, [prompt, char(10)]);
  if dice__drawn > 0 && dice__drawn < dice__needed
    in_rounds = union(in_rounds, dice__site);
  end
  late = dice__drawn >= dice__needed && ~any(in_rounds == dice__site);
  answers = dice__plan.answers{dice__plan.sites == dice__site}{1 + late};

  key = sprintf('%d %d %s', dice__site, late, prompt(~isdigit(prompt)));
  at = find([strcmp(key, {dice__asked.key}), true], 1);
  turn = 0;
  if at <= numel(dice__asked)
    turn = dice__asked(at).turn + (late || dice__asked(at).drawn == dice__drawn);
  end
  dice__asked(at) = struct('key', key, 'turn', turn, 'drawn', dice__drawn);
  answer = answers{1 + mod(turn, numel(answers))};
  dice_mark('prompt', sprintf('%d %d %s', dice__site, late, num2str(answer)));
  if turn > 100
    dice_stop('unanswered');
  end
end

function answer = dice_m_input(prompt, ~)
  answer = dice_reply(do_string_escapes(prompt));
  if nargin == 2
    answer = num2str(answer);
  end
end

function choice = dice_m_menu(title, varargin)
  choice = dice_reply(title);
end

function [choice, chosen] = dice_m_listdlg(varargin)
  [choice, chosen] = deal(dice_reply(''), 1);
end

function button = dice_m_questdlg(question, varargin)
  button = dice_reply(question);
end

function answers = dice_m_inputdlg(prompts, ~, ~, defaults, ~)
  answers = cellfun(@(prompt) num2str(dice_reply(prompt)), dice_cells(prompts)(:), 'UniformOutput', false);
  if nargin > 3
    given = ~cellfun('isempty', dice_cells(defaults));
    answers(given) = dice_cells(defaults)(given);
  end
end

function dice_caption(values)
  % Words in a dialog or above a chart may be where the score is shown.
  for text = values(find(cellfun(@(value) ischar(value) || iscellstr(value), values), 1))
    fputs(1, sprintf('%s\n', dice_cells(text{1}){:}));
  end
end
