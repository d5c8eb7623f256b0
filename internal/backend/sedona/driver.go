package sedona

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/geoplan/geoplan/internal/backend"
	"github.com/geoplan/geoplan/plan"
)

//go:embed driver.py
var driverProgram string

const setupHint = "Run `make setup-backends`, or set GEOPLAN_SPARK_PYTHON to a Python with PySpark 4.1 and GEOPLAN_SEDONA_JAR to Sedona's jar. Java 17 or later is needed."

// A driver is PySpark, which runs one statement at a time.
type driver struct {
	mu      sync.Mutex
	in      io.WriteCloser
	out     *json.Decoder
	log     tail
	timeout time.Duration
	stop    func()
}

// A tail keeps the end of what is written to it.
type tail struct{ text []byte }

func (t *tail) Write(more []byte) (int, error) {
	t.text = append(t.text[max(0, len(t.text)-8192):], more...)
	return len(more), nil
}

func startDriver() (*driver, error) {
	timeout, err := backend.Timeout("GEOPLAN_SPARK_TIMEOUT", 2*time.Hour, time.Nanosecond)
	if err != nil {
		return nil, err
	}
	python, jar := cmp.Or(os.Getenv("GEOPLAN_SPARK_PYTHON"), backend.Installed("spark/bin/python")), cmp.Or(os.Getenv("GEOPLAN_SEDONA_JAR"), backend.Installed("spark/sedona.jar"))
	if _, err := os.Stat(jar); err != nil && !strings.HasPrefix(os.Getenv("GEOPLAN_SPARK"), "sc://") {
		return nil, plan.Errorf(plan.CodeFailed, "Sedona's jar is not at %s", jar).WithHint(setupHint)
	}
	replies, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = theirs.Close() }()
	d, cmd := &driver{out: json.NewDecoder(replies), timeout: timeout}, exec.Command(python, "-I", "-c", driverProgram+"\nserve()\n")
	cmd.Env, cmd.Stderr, cmd.ExtraFiles = append(os.Environ(), "GEOPLAN_SEDONA_JAR="+jar, "PYSPARK_PYTHON="+python), &d.log, []*os.File{theirs}
	cmd.SysProcAttr, cmd.WaitDelay = &syscall.SysProcAttr{Setpgid: true}, time.Second
	if d.in, err = cmd.StdinPipe(); err == nil {
		err = cmd.Start()
	}
	if err != nil {
		_ = replies.Close()
		return nil, plan.Errorf(plan.CodeFailed, "PySpark cannot be started: %v", err).WithHint(setupHint)
	}
	d.stop = sync.OnceFunc(func() {
		// Spark gets a moment to take its leave of the cluster and remove its own files.
		late := time.AfterFunc(3*time.Second, func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) })
		_, _, _, _ = d.in.Close(), cmd.Wait(), late.Stop(), replies.Close()
	})
	return d, nil
}

// ask runs a statement, and gives its first row, whose values must be text or null.
func (d *driver) ask(ctx context.Context, sql string) ([]string, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	ctx, cancel := context.WithTimeoutCause(ctx, d.timeout, plan.Errorf(plan.CodeLimit, "Spark took over %v on one statement", d.timeout).
		WithHint("Check that the cluster has workers. To allow longer, set GEOPLAN_SPARK_TIMEOUT, such as to 6h."))
	defer cancel()
	defer context.AfterFunc(ctx, d.stop)()
	var reply struct {
		Row   []string
		Error string
	}
	err := json.NewEncoder(d.in).Encode(sql)
	if err == nil {
		err = d.out.Decode(&reply)
	}
	switch {
	case ctx.Err() != nil:
		return nil, backend.Fatal{Err: context.Cause(ctx)}
	case err != nil:
		d.stop()
		last := bytes.TrimSpace(d.log.text)
		return nil, backend.Fatal{Err: failure(cmp.Or(string(last[bytes.LastIndexByte(last, '\n')+1:]), "its driver ended without a word"))}
	case reply.Error != "":
		return nil, failure(reply.Error)
	}
	return reply.Row, nil
}

var (
	unreachable = regexp.MustCompile(`(?i)UNAVAILABLE|RETRIES_EXCEEDED|masters are unresponsive|stopped SparkContext|Connection refused|Answer from Java side is empty|while sending or receiving|Master removed`)
	notSetUp    = regexp.MustCompile(`ModuleNotFoundError|JAVA_GATEWAY_EXITED|UNRESOLVED_ROUTINE`)
	token       = regexp.MustCompile(`token=[^;\s]*`)
)

func failure(cause string) error {
	first, _, _ := strings.Cut(token.ReplaceAllString(strings.TrimSpace(cause), "token=…"), "\n\tat ")
	first = strings.Join(strings.Fields(first), " ")
	switch {
	case unreachable.MatchString(cause):
		return plan.Errorf(plan.CodeFailed, "the connection to Spark failed or was lost: %.200s", first).WithHint("Check GEOPLAN_SPARK and the cluster, and run again.")
	case notSetUp.MatchString(cause):
		return plan.Errorf(plan.CodeFailed, "Spark is not set up: %.200s", first).WithHint(setupHint)
	}
	return plan.Errorf(plan.CodeFailed, "Spark failed: %.400s", first).
		WithHint("Every worker must see the sources and GEOPLAN_SPARK_SCRATCH at the same paths. `geoplan compile` prints the statements.")
}
