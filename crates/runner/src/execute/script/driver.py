# Loads a Python script, and calls its functions for the runner. script/mod.rs has the protocol.
import sys

# The script's neighbours may have the names of standard modules.
sys.path[:] = [folder for folder in sys.path if folder]
import __future__, ast, collections.abc, contextlib, decimal, inspect, io, json, numbers, os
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
    raise TooSlow("its top level took too long")


def described(error):
    lines = [f"\nat {file}:{frame.lineno}" for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    return "".join(traceback.format_exception_only(type(error), error)).rstrip() + "".join(lines[-1:])


def load():
    """Runs the top level a statement at a time, so that one that exits or fails hides no later one."""
    module = sys.modules["script"] = types.ModuleType("script")
    module.__file__, sys.argv, trouble = file, [file], ""
    sys.path.insert(0, os.path.dirname(os.path.abspath(file)))
    with open(file, "rb") as source:
        tree = ast.parse(source.read(), file)
    flags = compile(tree, file, "exec").co_flags & __future__.annotations.compiler_flag
    signal.signal(signal.SIGALRM, too_slow)
    for statement in tree.body:
        signal.alarm(5)
        try:
            exec(compile(ast.Module([statement], []), file, "exec", flags), vars(module))
        except SystemExit:
            pass
        except ImportError:
            raise
        except (Exception, TooSlow) as error:
            trouble = trouble or described(error)
    signal.alarm(0)
    return module, trouble


def functions(module):
    """Each function and method that the script defines: its name, its code and a way to get it."""
    for name, value in list(vars(module).items()):
        if getattr(value, "__module__", None) != "script":
            continue
        if not inspect.isclass(value):
            yield name, value, lambda value=value: value
        elif not hasattr(value, "assertEqual"):
            for method, code in vars(value).items():
                get = lambda owner=value, method=method: getattr(owner(), method)
                yield f"{name}.{method}", code, get


def mentions(code):
    inner = [mentions(part) for part in code.co_consts if inspect.iscode(part)]
    return sum(inner, list(code.co_names))


def plain(value):
    """What JSON cannot hold, as what it can."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, (numbers.Real, decimal.Decimal)):
        return int(value) if value == int(value) else float(value)
    if isinstance(value, collections.abc.Set):
        return sorted(value)
    return list(value) if isinstance(value, collections.abc.Iterable) else str(value)


def reply(line):
    print(line, file=replies, flush=True)


def answer(function, arguments, _as_list):
    printed, returned, error, start = io.StringIO(), "null", None, time.perf_counter()
    try:
        with contextlib.redirect_stdout(printed):
            result = getters[function]()(*arguments)
            returned = json.dumps(result, default=plain, allow_nan=False, ensure_ascii=False)
    except MemoryError:
        raise
    except BaseException as failure:
        error = described(failure)
    rest = json.dumps([printed.getvalue(), error, time.perf_counter() - start], ensure_ascii=False)
    reply(f"[{returned},{rest[1:]}")


try:
    module, trouble = load()
except Exception as error:
    sys.exit(described(error))
getters, found = {}, []
for name, function, get in functions(module):
    code = getattr(inspect.unwrap(getattr(function, "__func__", function)), "__code__", None)
    if code:
        parameters = [p for p in code.co_varnames[: code.co_argcount] if p not in ("self", "cls")]
        getters[name] = get
        found.append({"name": name, "mentions": mentions(code), "parameters": parameters})
reply("ready\t" + json.dumps({"functions": found, "trouble": trouble}))

for line in requests:
    is_try, *call = json.loads(line)
    if not is_try:
        answer(*call)
    elif os.fork() == 0:
        answer(*call)
        os._exit(0)
    elif os.wait()[1]:
        reply('[null,"","it died",0]')
