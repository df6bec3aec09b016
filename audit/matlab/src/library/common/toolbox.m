% Octave's statistics package, in place of MATLAB's toolbox.

function dice_load_toolbox(names)
  % Most scripts need no package.
  missing = names(~cellfun(@exist, names));
  if ~isempty(missing) && dice_has_toolbox()
    dice_use_toolbox(missing(cellfun(@(name) exist(name) > 0, missing)));
  end
end

function is_there = dice_has_toolbox()
  persistent is_installed
  if isempty(is_installed)
    is_installed = ~isempty(pkg('list', 'statistics'));
    if is_installed
      % The package has its own mean, median and more. Behind everything else, it replaces nothing.
      before = strsplit(path(), pathsep());
      pkg('load', 'statistics');
      added = setdiff(strsplit(path(), pathsep()), before);
      cellfun(@(folder) addpath(folder, '-end'), added);
      addpath(fullfile(fileparts(mfilename('fullpath')), 'for_toolbox'));
    end
  end
  is_there = is_installed;
end

function dice_use_toolbox(names)
  % A distribution's formulas have one right value. All else may be done in another way than MATLAB's.
  if dice_has_toolbox()
    for name = names(:)'
      if regexp(name{1}, 'rnd$|^random$', 'once')
        dice_stream('differs', name{1});
      elseif isempty(regexp(name{1}, '.(pdf|cdf|inv|stat)$', 'once'))
        dice_differs(['the result of ', name{1}]);
      end
    end
  end
end

function values = dice_own_generator(name, values)
  % randg, rande and randp, which the package draws with. Seeded from the stream, they repeat as it does.
  builtin(name, 'state', floor(dice_m_rand() * 2^32));
  values = builtin(name, values{:});
end

function values = dice_m_randg(varargin)
  given = dice_form(varargin, 'randg(shape: double = 1, sizes...: whole)');
  dice_stream('differs', 'randg');
  values = dice_own_generator('randg', {given.shape, dice_result_size('randg', {given.shape}, given.sizes)});
end
