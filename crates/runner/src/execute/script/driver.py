# Loads a Python script, and calls its functions for the runner. script/mod.rs has the protocol.
import sys

# The script's neighbours may have the names of standard modules.
sys.path[:] = [folder for folder in sys.path if folder]
import __future__, ast, collections.abc, decimal, inspect, io, json, numbers, os
import signal, time, traceback, types

file = sys.argv[1]
requests = open(os.dup(0), encoding="utf-8")
replies = open(os.dup(1), "w", encoding="utf-8", errors="replace")
for stream in (0, 1):
    os.dup2(os.open(os.devnull, os.O_RDWR), stream)
getattr(sys, "set_int_max_str_digits", abs)(0)


class TooSlow(BaseException):
    pass


def too_slow(*_):
    raise TooSlow("it took more than 5 s")


def described(error):
    lines = [f"\nat {file}:{frame.lineno}" for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    return "".join(traceback.format_exception_only(type(error), error)).rstrip() + "".join(lines[-1:])


def inner_names(code):
    return [name for part in code.co_consts if inspect.iscode(part) for name in (*part.co_names, *inner_names(part))]


def names_outside(functions, node):
    """The names that `node` reads, other than in the definitions of these functions."""
    if isinstance(node, ast.FunctionDef) and node.name in functions:
        return
    if isinstance(getattr(node, "ctx", None), ast.Load):
        yield getattr(node, "id", getattr(node, "attr", ""))
    for child in ast.iter_child_nodes(node):
        yield from names_outside(functions, child)


def statements(tree, shared):
    """The top level, with the body of a main guard if that makes a function or sets a `shared` name."""
    sets = lambda node: isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id in shared
    imports = lambda node: isinstance(node, ast.alias) and (node.asname or node.name) in shared
    for statement in tree.body:
        is_guard = isinstance(statement, ast.If) and "__name__" in names_outside((), statement.test)
        is_needed = (isinstance(node, ast.FunctionDef) or sets(node) or imports(node) for node in ast.walk(statement))
        yield from statement.body if is_guard and any(is_needed) else [statement]


def load(tree):
    """Runs the top level a statement at a time, so that one that exits or fails hides no later one."""
    module = sys.modules["script"] = types.ModuleType("script")
    module.__file__, sys.argv, trouble = file, [file], ""
    sys.path.insert(0, os.path.dirname(os.path.abspath(file)))
    code = compile(tree, file, "exec")
    flags = code.co_flags & __future__.annotations.compiler_flag
    signal.signal(signal.SIGALRM, too_slow)
    for statement in statements(tree, set(inner_names(code))):
        signal.alarm(5)
        try:
            exec(compile(ast.Module([statement], []), file, "exec", flags), vars(module))
        except SystemExit:
            pass
        except (Exception, TooSlow) as error:
            if isinstance(error, ImportError) and statement in tree.body:
                raise
            trouble = trouble or described(error)
    signal.alarm(0)
    return module, trouble


def code_of(function):
    return getattr(inspect.unwrap(getattr(function, "__func__", function)), "__code__", None)


class Parameters:
    """Those of a function, to be filled in order, whether or not they are keyword-only."""

    def __init__(self, code):
        ends = code.co_argcount, code.co_argcount + code.co_kwonlyargcount
        self.positional = [name for name in code.co_varnames[: ends[0]] if name not in ("self", "cls")]
        self.keywords = code.co_varnames[ends[0] : ends[1]]
        spare = ["*" + code.co_varnames[ends[1]]] if code.co_flags & inspect.CO_VARARGS else []
        self.names = [*self.positional, *(spare or self.keywords)]
        self.by_place = len(self.positional) if self.keywords and not spare else sys.maxsize

    def call(self, function, arguments):
        return function(*arguments[: self.by_place], **dict(zip(self.keywords, arguments[self.by_place :])))


def method(owner, name, code):
    """The parameters of a method, after those that its constructor needs, and a way to call it."""
    own, made = Parameters(code), Parameters(code_of(owner.__init__) or (lambda: 0).__code__)
    if isinstance(vars(owner)[name], (staticmethod, classmethod)):
        return own.names, lambda given: own.call(getattr(owner, name), given)
    needed = len(made.names) - (len(getattr(owner.__init__, "__defaults__", None) or ()) if own.names else 0)
    call = lambda given: own.call(getattr(made.call(owner, given[:needed]), name), given[needed:])
    return made.names[:needed] + own.names, call


def functions(module):
    """Each function and method that the script defines: its name, code, parameters and a way to call it."""
    for name, value in list(vars(module).items()):
        if getattr(value, "__module__", None) != "script" or hasattr(value, "assertEqual"):
            continue
        if inspect.isclass(value):
            for member, code in ((member, code_of(function)) for member, function in vars(value).items()):
                if code and code.co_filename == file and not member.startswith("__"):
                    yield f"{name}.{member}", code, *method(value, member, code)
        elif code_of(value):
            own = Parameters(code_of(value))
            yield name, code_of(value), own.names, lambda given, own=own, value=value: own.call(value, given)


def plain(value):
    """What JSON cannot hold, as what it can."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, (numbers.Real, decimal.Decimal)):
        return int(value) if value == int(value) else float(value)
    if isinstance(value, collections.abc.Set):
        return sorted(value)
    return list(value) if isinstance(value, collections.abc.Iterable) else str(value)


encode = json.JSONEncoder(default=plain, allow_nan=False, ensure_ascii=False).encode


def reply(line):
    print(line, file=replies, flush=True)


def answer(function, arguments, wanted):
    printed, returned, error, start = io.StringIO(), "null", None, time.perf_counter()
    sys.stdout = printed
    try:
        result = calls[function](arguments)
        if wanted == "argument":
            result = next((argument for argument in arguments if isinstance(argument, (list, dict))), None)
        returned = encode(None if wanted == "list" and not isinstance(result, tuple) else result)
    except MemoryError:
        raise
    except BaseException as failure:
        error = described(failure)
    reply(f"[{returned},{encode([printed.getvalue(), error, time.perf_counter() - start])[1:]}")


try:
    with open(file, "rb") as source:
        tree = ast.parse(source.read(), file)
    module, trouble = load(tree)
except Exception as error:
    sys.exit(described(error))
calls, found = {}, []
for name, code, parameters, call in functions(module):
    calls[name] = call
    found.append({"name": name, "mentions": [*code.co_names, *inner_names(code)], "parameters": parameters})
mentions = list(names_outside({name.split(".")[-1] for name in calls}, tree))
reply("ready\t" + json.dumps({"functions": found, "mentions": mentions, "trouble": trouble}))

for line in requests:
    in_fork, *call = json.loads(line)
    if not in_fork:
        answer(*call)
    elif os.fork() == 0:
        answer(*call)
        os._exit(0)
    elif os.wait()[1]:
        reply('[null,"","it died",0]')
