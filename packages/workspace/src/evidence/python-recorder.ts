import { INLINE_SCRIPT } from "./test-run.ts";

/** Loaded by every Python process of a verifier. It writes the same events as the Node recorder. */
export const PYTHON_RECORDER: string = String.raw`
import atexit, builtins, os, sys

LOG = os.environ.get("PICKLED_TEST_LOG")
PID = os.getpid()
INLINE = "${INLINE_SCRIPT}"
state = {}
if LOG:
    from _json import encode_basestring_ascii as quote


def encode(value):
    if isinstance(value, (list, tuple)):
        return "[" + ",".join(map(encode, value)) + "]"
    return quote(str(value))


def write(**event):
    fields = ",".join(quote(key) + ":" + encode(value) for key, value in event.items())
    log = os.open(LOG, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    os.write(log, ("{" + fields + "}\n").encode())
    os.close(log)


def start(runner):
    """Whether this is the outermost runner. What it starts belongs to the tests."""
    if "runner" in state:
        return False
    state["runner"] = runner
    os.environ.pop("PICKLED_TEST_LOG", None)
    write(runner=runner)
    write(began=runner)
    return True


class PytestPlugin:
    def __init__(self, config):
        self.config = config

    def locate(self, report):
        file, *names = report.nodeid.split("::")
        return os.path.join(str(self.config.rootdir), file), names

    def pytest_collectreport(self, report):
        file, _ = self.locate(report)
        if report.failed:
            write(unloaded=file)
        elif report.skipped:
            write(test=["(the whole file)"], file=file, status="skipped")

    def pytest_runtest_logreport(self, report):
        if (report.passed and report.when != "call") or hasattr(report, "context"):
            return
        file, names = self.locate(report)
        marked = any(mark in report.keywords for mark in ("skip", "skipif", "xfail"))
        declared = (marked and report.when == "setup") or "xfail" in report.keywords
        if isinstance(report.longrepr, tuple):
            declared = declared or os.path.abspath(report.longrepr[0]) == file
        status = "disabled" if report.skipped and declared else report.outcome
        write(test=names, file=file, status=status)

    def pytest_sessionfinish(self):
        if not state.get("interrupted"):
            write(ended="pytest")

    def pytest_keyboard_interrupt(self):
        state["interrupted"] = True


def watch_pytest(module):
    get_config = module.get_config

    def get_watched_config(*args, **options):
        config = get_config(*args, **options)
        if start("pytest"):
            config.pluginmanager.register(PytestPlugin(config), "pickled")
        return config

    module.get_config = get_watched_config


def find_thrower():
    """The file, outside unittest itself, that raised the exception which is being handled."""
    trace, file = sys.exc_info()[2], None
    while trace:
        if "__unittest" not in trace.tb_frame.f_globals:
            file = trace.tb_frame.f_code.co_filename
        trace = trace.tb_next
    return file


def watch_unittest(module):
    def before(name, record):
        method = getattr(module.TestResult, name)

        def watched(self, *args, **options):
            if name == "startTestRun" and start("unittest"):
                state["result"] = self
            if state.get("result") is self:
                record(*args)
            return method(self, *args, **options)

        setattr(module.TestResult, name, watched)

    def note(test, status):
        test = getattr(test, "test_case", test)
        method = getattr(test, getattr(test, "_testMethodName", ""), None)
        home = type(test).__module__
        if home.startswith("unittest.") and status == "failed":
            return
        if status == "skipped" and any(
            getattr(each, "__unittest_skip__", False) for each in (method, type(test))
        ):
            status = "disabled"
        file = "" if home.startswith(("unittest.", "doctest")) else sys.modules[home].__file__
        if status == "skipped" and file and find_thrower() == file:
            status = "disabled"
        name = test.id().replace(home + ".", "", 1)
        write(test=name.split("."), file=file and os.path.abspath(file), status=status)

    before("startTestRun", lambda: None)
    before("stopTestRun", lambda: sys.exc_info()[0] or write(ended="unittest"))
    before("addSubTest", lambda test, _, error: error and note(test, "failed"))
    for name, status in [
        ("addSuccess", "passed"),
        ("addFailure", "failed"),
        ("addError", "failed"),
        ("addSkip", "skipped"),
        ("addExpectedFailure", "disabled"),
    ]:
        before(name, lambda test, *_, status=status: note(test, status))


class AfterImport:
    watchers = {"_pytest.config": watch_pytest, "unittest.result": watch_unittest}

    def find_spec(self, name, path=None, target=None):
        watch = self.watchers.pop(name, None)
        if not watch:
            return None
        from importlib.machinery import PathFinder

        spec = PathFinder.find_spec(name, path)
        if spec:
            run = spec.loader.exec_module
            spec.loader.exec_module = lambda module: (run(module), watch(module))[0]
        return spec


def holds_checks(code):
    """Whether code from -c or standard input decides something, and does not just start a program."""
    import opcode

    names = (opcode.opname[each] for each in code.co_code[::2])
    steps = " ".join(name for name in names if name not in ("CACHE", "PRECALL"))
    computes_argument = steps.rpartition(" CALL")[0].endswith(("BINARY_OP", "BINARY_SUBTRACT"))
    computes_status = computes_argument and "exit" in code.co_names
    decides = "RAISE_VARARGS" in steps or "COMPARE_OP" in steps or "_IF_" in steps
    return code.co_filename in ("<string>", "<stdin>") and (decides or computes_status)


def note_script(frame, event, _):
    if event == "call" and frame.f_globals.get("__name__") == "__main__":
        sys.setprofile(None)
        if frame.f_back is None and os.path.isfile(frame.f_code.co_filename):
            state["frame"] = frame
            state["script"] = os.path.realpath(frame.f_code.co_filename)
            write(script=state["script"])
            write(began=state["script"])
        elif frame.f_back is None and holds_checks(frame.f_code):
            state.update(frame=frame, script=INLINE)
            watch_exit(os, "_exit")
            for name in {"exit", "quit"} & set(vars(builtins)):
                watch_exit(builtins, name)
            write(began=INLINE)


def ended_by_itself(frame):
    """Whether a script ran to its end, or stopped on a line of its own that means to stop."""
    import linecache, opcode

    last = opcode.opname[frame.f_code.co_code[frame.f_lasti]]
    # An uncaught error gives no exit code of 0, so whatever started the script has seen it fail.
    if last.startswith("RETURN") or hasattr(sys, "last_value"):
        return True
    if "exited" in state:
        write(**{"exited": state["script"], "from": state["exited"]})
        return True
    if state["script"] == INLINE:
        return last.startswith("RAISE")
    line = linecache.getline(state["script"], frame.f_lineno).lower()
    return "import " not in line and any(word in line for word in ("exit", "quit", "main"))


def watch_exit(owner, name):
    leave = getattr(owner, name)

    def watched(*args, **options):
        if os.getpid() == PID and "script" in state and "runner" not in state:
            file = sys._getframe(1).f_code.co_filename
            caller = INLINE if file in ("<string>", "<stdin>") else os.path.realpath(file)
            state["exited"] = caller
            if caller == state["script"]:
                write(ended=state.pop("script"))
        return leave(*args, **options)

    setattr(owner, name, watched)


def finish():
    if os.getpid() != PID:
        return
    here = state["folder"] + os.sep
    outside = set()
    for name, module in list(sys.modules.items()):
        file = "." not in name and type(module) is type(sys) and vars(module).get("__file__")
        if file and ("site-packages" in file or not os.path.abspath(file).startswith(here)):
            outside.add(name)
    write(modules=sorted(outside), roots=[os.path.abspath(each) for each in sys.path])
    if "script" in state and ("runner" in state or ended_by_itself(state["frame"])):
        write(ended=state["script"])


if LOG:
    state["folder"] = os.path.join(os.path.dirname(os.path.dirname(LOG)), "workspace")
    sys.meta_path.insert(0, AfterImport())
    sys.setprofile(note_script)
    watch_exit(sys, "exit")
    atexit.register(finish)
`;

/** Python loads one `sitecustomize`, so this one goes on to that of the machine or the fixture. */
export const SITE_CUSTOMIZE: string = `
import os, sys
import pickled_recorder

here = os.path.dirname(__file__)
sys.path[:] = [each for each in sys.path if each != here]
if os.path.isdir(os.path.join(here, "packages")):
    sys.path.append(os.path.join(here, "packages"))
own = sys.modules.pop("sitecustomize")
try:
    import sitecustomize
except ImportError:
    sys.modules["sitecustomize"] = own
`;
