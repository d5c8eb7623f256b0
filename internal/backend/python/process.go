package python

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/geoplan/geoplan/internal/backend"
	"github.com/geoplan/geoplan/internal/machine"
	"github.com/geoplan/geoplan/plan"
)

//go:embed steps/*.py
var modules embed.FS

var ownImport = regexp.MustCompile(`(?m)^from \.\w+ import (\([^)]*\)|.*)\n`)

// library joins the modules into one, each after those that it uses.
func library() string {
	var all strings.Builder
	for _, name := range strings.Fields("data ground expressions groups tables relations overlays shapes patterns rasters models main") {
		text, _ := modules.ReadFile("steps/" + name + ".py") // they are built in
		all.Write(ownImport.ReplaceAll(text, nil))
		all.WriteString("\n\n")
	}
	return all.String()
}

const setupHint = "Run `make setup-backends`, or set GEOPLAN_PYTHON to a Python 3.11 or later that has GeoPandas, rasterio and scikit-learn."

// interpreter is the Python that the user names, or else the one that make setup-backends installs, or else the one on the path.
func interpreter() (string, error) {
	installed := backend.Installed("python/bin/python")
	if _, err := os.Stat(installed); err != nil {
		installed = "python3"
	}
	path, err := exec.LookPath(cmp.Or(os.Getenv("GEOPLAN_PYTHON"), installed))
	if err != nil {
		return "", plan.Errorf(plan.CodeFailed, "Python was not found: %v", err).WithHint(setupHint)
	}
	return path, nil
}

// isolation leaves a program no network, no view of other processes, and no files but the system's programs and an empty /tmp.
func isolation() []string {
	args := []string{"--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL", "--dev", "/dev", "--size", "1073741824", "--tmpfs", "/tmp", "--chdir", "/tmp"}
	for _, path := range []string{"/usr", "/bin", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives"} {
		args = append(args, "--ro-bind-try", path, path)
	}
	return args
}

func sandboxWorks(ctx context.Context) error {
	output, err := exec.CommandContext(ctx, "bwrap", append(isolation(), "true")...).CombinedOutput()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return errors.New("bubblewrap is not installed")
	case err != nil:
		return fmt.Errorf("bubblewrap does not work here (%s)", cmp.Or(lastLine(output), err.Error()))
	}
	return nil
}

// ownFiles prints the interpreter, and then what it needs to be shown.
const ownFiles = `import json, os, sys
own = [sys.executable, os.path.realpath(sys.executable), *sys.path]
for prefix in sys.prefix, sys.base_prefix:
    own += [os.path.join(prefix, name) for name in ("bin", "lib", "lib64", "share/proj", "share/gdal", "pyvenv.cfg")]
print(json.dumps(own))`

// bootstrap limits its own memory, and runs the program that comes first on its input.
const bootstrap = `import resource, sys
try: resource.setrlimit(resource.RLIMIT_DATA, (%d, %[1]d))
except ValueError: pass
exec(compile(sys.stdin.buffer.read(%d), "geoplan", "exec"))`

// A process is Python, which answers one request at a time.
type process struct {
	mu      sync.Mutex
	cmd     *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
	stderr  bytes.Buffer
	timeout time.Duration
	// started is closed once the program has been sent.
	started chan struct{}
	stop    func()
}

// start runs a program in the sandbox. Where there is none, the run has been approved without.
func start(ctx context.Context, program string) (*process, error) {
	timeout, err := backend.Timeout("GEOPLAN_PYTHON_TIMEOUT", 30*time.Minute, time.Nanosecond)
	if err != nil {
		return nil, err
	}
	python, err := interpreter()
	if err != nil {
		return nil, err
	}
	var own []string
	output, err := exec.CommandContext(ctx, python, "-I", "-c", ownFiles).Output()
	if err = cmp.Or(err, json.Unmarshal(output, &own)); err != nil || len(own) == 0 {
		return nil, plan.Errorf(plan.CodeFailed, "%s does not run as Python: %v", python, err).WithHint(setupHint)
	}
	args := []string{own[0], "-I", "-B", "-c", fmt.Sprintf(bootstrap, machine.Memory(), len(program))}
	if sandboxWorks(ctx) == nil {
		sandbox := append([]string{"bwrap"}, isolation()...)
		for _, path := range own[2:] {
			if !strings.HasPrefix(path, "/usr/") {
				sandbox = append(sandbox, "--ro-bind-try", path, path)
			}
		}
		args = append(sandbox, args...)
	} else if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	p := &process{cmd: exec.Command(args[0], args[1:]...), timeout: timeout, started: make(chan struct{})}
	p.cmd.Env, p.cmd.Stderr = []string{"HOME=/tmp", "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1"}, &p.stderr
	// Until the sandbox is set up, its inner process does not die with the outer, so both are ended as a group.
	p.cmd.SysProcAttr, p.cmd.WaitDelay = &syscall.SysProcAttr{Setpgid: true}, time.Second
	out, err := p.cmd.StdoutPipe()
	if err == nil {
		p.in, err = p.cmd.StdinPipe()
	}
	if err = cmp.Or(err, p.cmd.Start()); err != nil {
		return nil, err
	}
	p.out, p.stop = bufio.NewReader(out), sync.OnceFunc(func() { _, _, _ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL), p.in.Close(), p.cmd.Wait() })
	go func() {
		_, _ = io.WriteString(p.in, program) // the first request finds out if it has died
		close(p.started)
	}()
	return p, nil
}

// ask sends a message and gives the reply. If it is cut short, Python is ended.
func (p *process) ask(ctx context.Context, request message, reply any) (parts [][]byte, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	ctx, cancel := context.WithTimeoutCause(ctx, p.timeout,
		plan.Errorf(plan.CodeLimit, "Python took over %v on one step", p.timeout).WithHint("To allow longer, set GEOPLAN_PYTHON_TIMEOUT, such as to 2h."))
	defer cancel()
	defer context.AfterFunc(ctx, p.stop)()
	<-p.started
	if err = request.write(p.in); err == nil {
		parts, err = readMessage(p.out, reply)
	}
	if err == nil {
		return parts, nil
	}
	if p.stop(); ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return nil, failure(cmp.Or(lastLine(p.stderr.Bytes()), fmt.Sprintf("it ended without a word, perhaps for lack of memory (%v; %v)", err, p.cmd.ProcessState)))
}

func failure(cause string) error {
	d := plan.Errorf(plan.CodeFailed, "Python failed: %.300s", cause).WithHint("Try --backend embedded; `geoplan compile` prints the program.")
	if strings.HasPrefix(cause, "ModuleNotFoundError") || strings.HasPrefix(cause, "ImportError") || strings.HasPrefix(cause, "SyntaxError") {
		d.Hint = setupHint
	}
	return d
}

func lastLine(output []byte) string {
	text := strings.TrimSpace(string(output))
	return text[strings.LastIndexByte(text, '\n')+1:]
}
