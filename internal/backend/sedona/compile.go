package sedona

import (
	"context"
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"

	"github.com/geoplan/geoplan/internal/backend"
	"github.com/geoplan/geoplan/internal/verify"
	"github.com/geoplan/geoplan/plan"
)

// compiledScratch stands in a program's statements for the folder that it makes as it runs.
const compiledScratch = "/GEOPLAN_SCRATCH"

const programHelpers = `

import atexit, base64, csv, shutil, tempfile

scratch = tempfile.mkdtemp(dir=os.environ.get("GEOPLAN_SPARK_SCRATCH"))
atexit.register(shutil.rmtree, scratch)
spark = connect()


def sql(statement):
    return spark.sql(statement.replace("file:` + compiledScratch + `/", f"file:{scratch}/"))


def stop_if_any(query, reason):
    if sql(query).collect():
        sys.exit(reason)


def write(name, rows):
    with open(f"{scratch}/{name}", "wb") as file:
        file.write(base64.b64decode(rows))

`

// Compile gives a PySpark program. It reads GeoParquet where that lies, and holds the rows of any other source.
func (engine) Compile(ctx context.Context, p *verify.Program, _ backend.Options) (string, error) {
	var program strings.Builder
	comment := func(text string) {
		fmt.Fprintf(&program, "\n# %s\n", strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' }), " "))
	}
	run := func(statements ...string) {
		for _, sql := range statements {
			fmt.Fprintf(&program, "sql(%s)\n", pythonText(sql))
		}
	}
	stop := func(query, reason string) { fmt.Fprintf(&program, "stop_if_any(%s, %q)\n", pythonText(query), reason) }

	program.WriteString(driverProgram[:strings.Index(driverProgram, "\n\ndef serve(")] + programHelpers)
	comment("The plan. " + p.Plan.Question)
	w, held := newWork(compiledScratch), map[string]*relation{}
	for _, src := range p.Sources {
		r := w.outline(src)
		held[src.Name] = r
		comment("The layer " + src.Name)
		if query, unusual, ok := inPlace(ctx, src, r); ok {
			stop("SELECT 1 FROM ("+query+") WHERE "+unusual+" LIMIT 1", src.Name+" has values that GeoPlan must judge")
			if r.shapes {
				query = repaired(query)
			}
			run(w.store(r.name, query, r.shapes)...)
			continue
		}
		_, file, err := readHere(ctx, src, r)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&program, "write(%q, %q)\n", r.name+".parquet", base64.StdEncoding.EncodeToString(file))
		run(r.viewOfCopy(src, compiledScratch+"/"+r.name+".parquet"))
	}
	for _, b := range p.Steps {
		s := w.translate(ctx, b, backend.InputsOf(b, held))
		if held[b.Name] = s.out; s.err != nil {
			return "", s.err
		}
		comment(b.Name + ": " + b.Text)
		for _, g := range s.guards {
			stop(g.query, "stopped at "+b.Name+": Sedona cannot "+g.what)
		}
		if run(s.statements...); !b.AllowEmpty {
			stop("SELECT 1 FROM "+s.out.name+" HAVING count(*) = 0", "stopped at "+b.Name+": it is empty")
		}
	}
	result := held[p.Output]
	var names, items []string
	for _, f := range result.fields {
		item := column(f.Name)
		if f.Type == plan.Date {
			item = "date(timestamp_micros(" + item + "))"
		}
		names, items = append(names, strconv.Quote(f.Name)), append(items, item)
	}
	if result.shapes {
		names, items = append(names, `"wkt"`), append(items, "ST_AsText(_shape)")
	}
	fmt.Fprintf(&program, "\nout = csv.writer(sys.stdout, lineterminator=\"\\n\")\nout.writerow([%s])\nout.writerows(sql(%s).toLocalIterator())\n",
		list(names...), pythonText("SELECT "+list(items...)+" FROM "+result.name+" ORDER BY _row"))
	return program.String(), nil
}

func pythonText(text string) string {
	return `"""` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"""`
}
