function move = tron(board, varargin)
% TRON  The engine's move on a Cody board: 'N', 'E', 'S' or 'W'.
%   move = tron(board) plays as 1. Call it on each board of a game in turn.
%   move = tron(board, '--time', '50') passes options to the engine.
%   tron() stops the engine, which otherwise waits for the next board.
%
%   The program tron must be on the PATH, or be named by the variable TRON of the environment.
%   Octave keeps one `tron serve` for each game, so that the engine remembers the earlier boards.
%   MATLAB has no popen2, and runs `tron move` on each board. It sends the matrix, from whose trails
%   the engine reads the opponent's rule. That path has been tested only in Octave.
  persistent engine
  if nargin == 0
    engine = stop(engine);
    return;
  end
  program = getenv('TRON');
  if isempty(program)
    program = 'tron';
  end
  if ~exist('OCTAVE_VERSION', 'builtin')
    move = one_move(program, mat2str(double(board)), varargin);
    return;
  end

  if isempty(engine) || ~follows(board, engine.board) || ~isequal(varargin, engine.options)
    engine = stop(engine);
    [to, from, pid] = popen2(program, [{'serve'}, varargin], true);
    engine = struct('to', to, 'from', from, 'pid', pid, 'options', {varargin});
  end
  engine.board = board;
  symbols = '### 12';
  map = [symbols(board + 4), repmat(char(10), size(board, 1), 1)]';
  fwrite(engine.to, [sprintf('%d %d\n', size(board, 2), size(board, 1)), map(:)']);
  fflush(engine.to);
  answer = fread(engine.from, 2);
  if numel(answer) < 2 || ~any(answer(1) == '1234')
    engine = stop(engine);
    error('tron: no move came from "%s serve"', program);
  end
  letters = 'NESW';
  move = letters(answer(1) - '0');
end

% Whether this board is one turn after the previous one.
function yes = follows(board, previous)
  yes = isequal(size(board), size(previous)) && isequal(board < 0, previous ~= 0);
end

function engine = stop(engine)
  if ~isempty(engine)
    fclose(engine.to);
    fclose(engine.from);
    waitpid(engine.pid);
  end
  engine = [];
end

function move = one_move(program, text, options)
  name = tempname();
  file = fopen(name, 'w');
  fwrite(file, text);
  fclose(file);
  [status, output] = system(sprintf('"%s" ', program, 'move', name, options{:}));
  delete(name);
  if status ~= 0
    error('tron: %s', output);
  end
  move = strtrim(output);
end
