package builtin

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/geoplan/geoplan/internal/backend/embedded"
	"github.com/geoplan/geoplan/internal/catalog"
	"github.com/geoplan/geoplan/internal/run"
	"github.com/geoplan/geoplan/internal/verify"
	"github.com/geoplan/geoplan/plan"
)

func catalogOfLines(t testing.TB, files map[string][]string) *catalog.Catalog {
	dir := t.TempDir()
	for name, lines := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(strings.Join(lines, "\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	c, err := catalog.Open(t.Context(), []string{dir}, catalog.Options{CacheDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// A known is a question with the values of one column of its answer.
type known struct {
	question, column string
	want             []float64
}

func checkKnown(t *testing.T, c *catalog.Catalog, cases []known) {
	for _, k := range cases {
		t.Run(k.question, func(t *testing.T) {
			reading := mustRead(t, c, k.question)
			if reading.Plan == nil {
				t.Fatal(reading.Diagnostics)
			}
			program, faults := verify.Check(t.Context(), reading.Plan, c, verify.Options{AllFields: true})
			if program == nil {
				t.Fatalf("%v\n%s", faults, reading.Plan.YAML())
			}
			report := run.Run(t.Context(), program, embedded.New(), run.Options{})
			if report.Status != plan.StatusAnswered || report.Table.Column(k.column) == nil {
				t.Fatalf("%s %v\n%s", report.Status, report.Diagnostics, reading.Plan.YAML())
			}
			var got []float64
			for i := range report.Table.Len {
				got = append(got, report.Table.Column(k.column).Float(i))
			}
			if !slices.EqualFunc(got, k.want, func(a, b float64) bool { return math.Abs(a-b) < 1e-3 }) {
				t.Errorf("got %v, want %v; understood: %s", got, k.want, reading.Understood)
			}
		})
	}
}

// checkRefused also checks that every choice offered has a plan of its own.
func checkRefused(t *testing.T, c *catalog.Catalog, cases map[string]plan.Code) {
	for question, want := range cases {
		reading := mustRead(t, c, question)
		if reading.Plan != nil || reading.Diagnostics[0].Code != want {
			t.Errorf("%q gave %q %v, want %s", question, reading.Understood, reading.Diagnostics, want)
		}
		seen := map[string]bool{}
		for _, choice := range reading.Choices {
			again := mustRead(t, c, choice.Question)
			if again.Plan == nil || seen[again.Understood] {
				t.Errorf("the choice %q settles nothing: %v", choice.Question, again.Diagnostics)
			}
			seen[again.Understood] = true
		}
	}
}

// syntheticGrid has five streets each way, 500 m apart. The southernmost is a main road, one-way to the east.
func syntheticGrid(t *testing.T) *catalog.Catalog {
	at := func(x, y int) string { return fmt.Sprintf("%d %d", 500000+x, y) }
	point := func(x, y int) string { return "POINT(" + at(x, y) + ")" }
	streets := []string{"highway,oneway,wkt"}
	for i := range 5 {
		var row, column []string
		for j := range 5 {
			row, column = append(row, at(500*j, 500*i)), append(column, at(500*i, 500*j))
		}
		tags := map[bool]string{true: "primary,yes", false: "residential,no"}[i == 0]
		streets = append(streets, tags+`,"LINESTRING(`+strings.Join(row, ",")+`)"`, `residential,no,"LINESTRING(`+strings.Join(column, ",")+`)"`)
	}
	files := map[string][]string{
		"streets.csv": streets,
		"schools.csv": {"name,pupils,wkt", "Oakfield,100," + point(500, 500), "Pinehurst,200," + point(1000, 1500), "Redmoor,400," + point(500, 0)},
		"clinics.csv": {"name,wkt", "Mercy," + point(0, 0), "Hope," + point(2000, 2000)},
		"rivers.csv":  {"name,wkt", `Lode,"LINESTRING(` + at(550, 400) + "," + at(550, 2000) + `)"`},
		"fixes.csv": {"vessel_id,seen,wkt", "A,2024-05-01T12:00:00Z," + point(0, 0), "A,2024-05-01T10:00:00Z," + point(100, 0),
			"A,2024-05-01T11:00:00Z," + point(300, 0), "B,2024-05-01T10:30:00Z," + point(0, 900), "B,2024-05-01T11:30:00Z," + point(0, 100)},
	}
	settings := []string{"layers:"}
	for name := range files {
		settings = append(settings, "  "+strings.TrimSuffix(name, ".csv")+": {crs: 'EPSG:32631'}")
	}
	files["geoplan.yaml"] = settings
	return catalogOfLines(t, files)
}

func TestTravelAnswers(t *testing.T) {
	checkKnown(t, syntheticGrid(t), []known{
		{"How far is it on foot from Mercy to Oakfield?", "distance", []float64{1000}},
		{"How far is it to drive from Mercy to Redmoor?", "distance", []float64{500}},
		{"How far is Mercy from Redmoor by car?", "distance", []float64{1500}},
		{"Redmoor -> Mercy driving distance, ignoring one-way rules", "distance", []float64{500}},
		{"street distance from Redmoor to Mercy, obeying one-way streets", "distance", []float64{1500}},
		{"How far is it from Mercy to Oakfield on the streets?", "distance", []float64{1000}},
		{"How many kilometres is the drive from Mercy to Hope?", "distance", []float64{4}},
		{"How long does it take to cycle from Mercy to Hope at 20 km/h?", "travel_time", []float64{12}},
		{"walking time from each school to the nearest clinic", "travel_time", []float64{12, 18, 6}},
		{"average walking distance from schools to the nearest clinic", "average_distance", []float64{1000}},
		{"road distance from Mercy to each school", "distance", []float64{1000, 2500, 500}},
		{"Which school is closest to Hope on foot?", "distance", []float64{1500}},
		{"Which school is the longest walk from a clinic?", "pupils", []float64{200}},
		{"Which school has the shortest walk to a clinic?", "pupils", []float64{400}},
		{"Which school has the quickest route to Hope on foot?", "pupils", []float64{200}},
		{"How many schools are within 1 minute's walk of a clinic?", "count", []float64{0}},
		{"Which schools are more than 10 minutes' walk from a clinic?", "pupils", []float64{100, 200}},
		{"schools between 10 and 15 minutes' walk from a clinic", "pupils", []float64{100}},
		{"schools within 800 m of a clinic", "pupils", []float64{100, 400}},
		{"schools within 800 m of a clinic by road", "pupils", []float64{400}},
		{"schools with no clinic within 800 m on foot", "pupils", []float64{100, 200}},
		{"schools within 1.2 km walk of a clinic and within 100 m of a river", "pupils", []float64{100}},
		{"Which schools can be reached from Hope within 20 minutes on foot?", "pupils", []float64{200}},
		{"How many pupils are in schools within a 15-minute walk of a clinic?", "total_pupils", []float64{500}},
		{"How many schools are within 13 minutes' walk of each clinic?", "count", []float64{2, 0}},
		{"How many metres of street are within 600 m of Mercy along the streets?", "length", []float64{1400}},
		{"How far did each vessel travel?", "distance", []float64{500, 800}},
		{"How far did vessel B travel?", "distance", []float64{800}},
		{"Which vessel travelled farthest?", "distance", []float64{800}},
		{"total distance travelled in km", "travelled", []float64{1.3}},
	})
}

func TestTravelIsNeverAStraightLine(t *testing.T) {
	checkRefused(t, syntheticGrid(t), map[string]plan.Code{
		"schools within 5 minutes of a clinic":                      plan.CodeAmbiguous,
		"schools within walking distance of a clinic":               plan.CodeAmbiguous,
		"How far is it from Mercy to Hope by bus?":                  plan.CodeUnanswerable,
		"schools within 5 minutes' walk of Mercy by car":            plan.CodeUnanswerable,
		"schools along the streets within 800 m of a clinic":        plan.CodeNotUnderstood,
		"walking distance from the nearest clinic to each school":   plan.CodeUnanswerable,
		"How many metres of river are within 1 km walk of Redmoor?": plan.CodeNotUnderstood,
	})
	checkRefused(t, syntheticTown(t), map[string]plan.Code{"parcels within 500 m walk of a crash": plan.CodeUnanswerable})
}

func TestTripsAlongPaths(t *testing.T) {
	// The lit way round is 3 km, and the unlit one 1 km.
	c := catalogOfLines(t, map[string][]string{
		"footpaths.csv": {"lighting,wkt", `unlit,"LINESTRING(500000 0,501000 0)"`, `lit,"LINESTRING(500000 0,500000 1000,501000 1000,501000 0)"`},
		"schools.csv":   {"id,name,wkt", "1,Oakfield,POINT(500000 0)"},
		"clinics.csv":   {"name,wkt", "Mercy,POINT(501000 0)"},
		"geoplan.yaml":  {"layers:", "  footpaths: {crs: 'EPSG:32631'}", "  schools: {crs: 'EPSG:32631'}", "  clinics: {crs: 'EPSG:32631'}"},
	})
	checkCellAnswers(t, c, []cellAnswer{
		{"How far would a child have to walk from Oakfield to Mercy?", "distance", []float64{1000}},
		{"Walking distance from Oakfield to Mercy using only lit footpaths", "distance", []float64{3000}},
		{"How long is the walk from Oakfield to Mercy at 4 km/h?", "travel_time", []float64{15}},
		{"Average walking distance from the nearest clinic to the schools", "average_distance", []float64{1000}},
		{"How many schools have a clinic within a 1.2 km walk?", "count", []float64{1}},
		{"How many schools are within 800 m of a clinic, measured along the footpaths?", "count", []float64{0}},
	})
	checkDeclined(t, c, "How far is it to drive from Oakfield to Mercy?")
	checkDeclined(t, syntheticGrid(t), "Average driving distance from the nearest clinic to the schools")
}
