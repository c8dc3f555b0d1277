// Each notes which file ended the script. A forked child's exit is not the script's.

export const PERL_RECORDER: string = String.raw`package PickledRecorder;
my $pid = $$;
*CORE::GLOBAL::exit = sub (;$) {
  my ($code, $from) = ($_[0] // 0, (caller)[1]);
  if ($$ == $pid && -f $from && open my $log, ">>", $ENV{PICKLED_TEST_LOG} // "") {
    require Cwd;
    printf $log qq({"exited":"%s","from":"%s"}\n), map { Cwd::abs_path($_) =~ s/["\\]/\\$&/gr } $0, $from;
  }
  CORE::exit($code);
};
1;
`;

export const LUA_RECORDER: string = String.raw`local exit = os.exit
local function place(path) return path:find("^/") and path or os.getenv("PWD") .. "/" .. path end
os.exit = function(...)
  local from
  for level = 3, 2, -1 do
    from = (debug.getinfo(level, "S") or { source = "" }).source:match("^@(.*)") or from
  end
  local log = from and arg and arg[0] and io.open(os.getenv("PICKLED_TEST_LOG") or "", "a")
  if log then log:write(('{"exited":%q,"from":%q}\n'):format(place(arg[0]), place(from))) log:close() end
  exit(...)
end
`;

export const RUBY_RECORDER: string = String.raw`pid, folder = Process.pid, Dir.pwd
note = lambda do |places|
  from = places&.map(&:absolute_path)&.compact&.first
  log = ENV["PICKLED_TEST_LOG"]
  next unless from && log && Process.pid == pid
  File.write(log, %({"exited":#{File.expand_path($0, folder).inspect},"from":#{from.inspect}}\n), mode: "a")
rescue SystemCallError
end
at_exit do
  # A runner's own exit hook replaces the first exit, and keeps it as the cause.
  error = $!
  while error.is_a?(SystemExit)
    note.call(error.backtrace_locations)
    error = error.cause
  end
end
Object.define_method(:exit!) { |code = false| note.call(caller_locations); Process.exit!(code) }
Object.send(:private, :exit!)
`;
