package builtin

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/geoplan/geoplan/internal/backend/embedded"
	"github.com/geoplan/geoplan/internal/catalog"
	"github.com/geoplan/geoplan/internal/run"
	"github.com/geoplan/geoplan/internal/testenv"
	"github.com/geoplan/geoplan/internal/verify"
	"github.com/geoplan/geoplan/plan"
)

// square is 100 m a side, with its south-west corner x metres east of the town's origin.
func square(x int) string { return box(x, 0, x+100, 100) }

func box(x0, y0, x1, y1 int) string {
	x0, x1 = x0+500000, x1+500000
	return fmt.Sprintf(`"POLYGON((%d %d,%d %d,%d %d,%d %d,%d %d))"`, x0, y0, x1, y0, x1, y1, x0, y1, x0, y0)
}

// syntheticTown has five lots in a row, 200 m apart, with a stream west of them and a river east.
func syntheticTown(t testing.TB) *catalog.Catalog {
	files := map[string][]string{
		"parcels.csv": {"lot_id,land_use,yr_built,value_land,value_bldg,wkt",
			"1,Residential,1840,10,100," + square(0), "2,Residential,0,20,200," + square(300), "3,Commercial,1995,30,300," + square(600),
			"4,Residential,1990,40,400," + square(900), "5,Industrial,2005,50,500," + square(1200)},
		"streams.csv":     {"name,wkt", `Mill Brook,"LINESTRING(499950 0,499950 100)"`},
		"rivers.csv":      {"name,wkt", `Ash River,"LINESTRING(501400 0,501400 100)"`},
		"flood_zones.csv": {"fld_zone,wkt", "AE," + box(50, 0, 150, 100), "X500," + box(600, 0, 700, 100), "X," + box(900, 0, 1000, 100)},
		"wards.csv":       {"name,population,wkt", "Westgate,1000," + box(-100, -100, 800, 200), "Eastgate,3000," + box(800, -100, 1500, 200)},
		"crashes.csv": {"date,severity,wkt", "2020-01-04,fatal,POINT(500010 10)", "2020-06-10,minor,POINT(500320 10)",
			"2021-03-03,minor,POINT(500910 10)"},
	}
	settings := []string{"concepts:", "  taxable: {codes: {land_use: [Commercial, Industrial]}}", "layers:"}
	for name := range files {
		settings = append(settings, "  "+strings.TrimSuffix(name, ".csv")+": {crs: 'EPSG:32631'}")
	}
	files["geoplan.yaml"] = settings
	return catalogOfLines(t, files)
}

func mustRead(t *testing.T, c *catalog.Catalog, question string) *Reading {
	t.Helper()
	reading, err := Plan(t.Context(), question, c)
	if err != nil {
		t.Fatal(err)
	}
	if (reading.Plan == nil) == (len(reading.Diagnostics) == 0) {
		t.Fatalf("%q must give a plan or a reason, not %+v", question, reading)
	}
	return reading
}

func TestAnswers(t *testing.T) {
	town := syntheticTown(t)
	for _, c := range []struct {
		question, column string
		want             []float64
	}{
		{"Which parcels are within 120 m of a watercourse?", "lot_id", []float64{1, 5}},
		{"resi lots not touching the floodplain", "lot_id", []float64{2, 4}},
		{"parcels in the 100-year flood zone", "lot_id", []float64{1}},
		{"lots 100% covered by the flood zone", "lot_id", []float64{3}},
		{"parcels built before 1900", "lot_id", []float64{1}},
		{"parcels not built after 1900", "lot_id", []float64{1}},
		{"What is the oldest parcel?", "lot_id", []float64{1}},
		{"non-residential parcels in Eastgate", "lot_id", []float64{5}},
		{"comercial or industrial lots with a land value over 35", "lot_id", []float64{5}},
		{"parcels that are commercial or within 60 m of a stream", "lot_id", []float64{3, 1}},
		{"parcels between 100 and 400 m from Mill Brook", "lot_id", []float64{2}},
		{"taxable parcels", "lot_id", []float64{3, 5}},
		{"the two parcels with the highest building value", "lot_id", []float64{5, 4}},
		{"How many of the two oldest parcels are in the flood zone?", "count", []float64{1}},
		{"How many industrial parcels are within 10 m of a stream?", "count", []float64{0}},
		{"How many hectares of parcels lie in the flood zone?", "area", []float64{1.5}},
		{"What is the area of the parcels that touch the flood zone?", "area", []float64{20000}},
		{"What percentage of residential parcels are in Westgate?", "percent", []float64{200.0 / 3}},
		{"average year built of residential parcels", "average_yr_built", []float64{1915}},
		{"total land value by land use", "total_value_land", []float64{70, 30, 50}},
		{"How many crashes were there in each ward in 2020?", "count", []float64{2, 0}},
		{"crashes per 1,000 residents by ward", "count_per_1000_population", []float64{2, 1.0 / 3}},
		{"Which ward has the most crashes?", "population", []float64{1000}},
		{"Which wards have at least 2 crashes?", "population", []float64{1000}},
		{"How many crashes are within 250 m of each parcel?", "count", []float64{2, 1, 1, 1, 0}},
		{"How many crashes were there in 2020 and 2021?", "count", []float64{3}},
		{"How many crashes happened on a weekend?", "count", []float64{1}},
		{"How far is Mill Brook from Ash River?", "minimum_distance", []float64{1450}},
	} {
		t.Run(c.question, func(t *testing.T) {
			reading := mustRead(t, town, c.question)
			if reading.Plan == nil {
				t.Fatal(reading.Diagnostics)
			}
			program, faults := verify.Check(t.Context(), reading.Plan, town, verify.Options{AllFields: true})
			if program == nil {
				t.Fatal(faults)
			}
			report := run.Run(t.Context(), program, embedded.New(), run.Options{})
			if report.Status != plan.StatusAnswered || report.Table.Column(c.column) == nil {
				t.Fatalf("%s %v\n%s", report.Status, report.Diagnostics, reading.Plan.YAML())
			}
			var got []float64
			for i := range report.Table.Len {
				got = append(got, report.Table.Column(c.column).Float(i))
			}
			if !slices.EqualFunc(got, c.want, func(a, b float64) bool { return math.Abs(a-b) < 1e-6 }) {
				t.Errorf("got %v, want %v; understood: %s", got, c.want, reading.Understood)
			}
		})
	}
}

func TestAssumptionsAreStated(t *testing.T) {
	reading := mustRead(t, syntheticTown(t), "parcels built before 1900 within 200 m of a watercourse and outside the flood zone")
	stated := strings.Join(reading.Plan.Assumptions, "\n")
	for _, want := range []string{"rivers and streams", "fld_zone is AE or X500", "yr_built of 0 means unknown"} {
		if !strings.Contains(stated, want) {
			t.Errorf("no %q in:\n%s", want, stated)
		}
	}
}

func TestUnclear(t *testing.T) {
	town := syntheticTown(t)
	for question, want := range map[string]plan.Code{
		"Which vacant parcels are in Westgate?":             plan.CodeUnanswerable,
		"How many crashes were there in 1999?":              plan.CodeUnanswerable,
		"Delete the parcels in the flood zone":              plan.CodeUnanswerable,
		"commercial parcels and residential parcels":        plan.CodeNotUnderstood,
		"parcels within 200 of a stream":                    plan.CodeNotUnderstood,
		"":                                                  plan.CodeNotUnderstood,
		"parcels near a stream":                             plan.CodeAmbiguous,
		"crashes within 50 m of a parcel in the flood zone": plan.CodeAmbiguous,
		"Which ward contains 0.0005, 3.001?":                plan.CodeAmbiguous,
		strings.Repeat("parcels ", 200):                     plan.CodeLimit,
	} {
		reading := mustRead(t, town, question)
		if reading.Plan != nil || reading.Diagnostics[0].Code != want || (want == plan.CodeAmbiguous) != (len(reading.Choices) > 1) {
			t.Errorf("%.60q gave %+v, want %s", question, reading, want)
		}
		seen := map[string]bool{}
		for _, choice := range reading.Choices {
			again := mustRead(t, town, choice.Question)
			if again.Plan == nil || seen[again.Understood] {
				t.Errorf("the choice %q settles nothing: %+v", choice.Question, again)
			}
			seen[again.Understood] = true
		}
	}
}

// Other people's questions are about other places, so a plan for one has dropped a word.
func TestQuestionsAboutElsewhereGetNoPlan(t *testing.T) {
	town := syntheticTown(t)
	for file, comma := range map[string]rune{"geoanqu_questions.csv": ';', "geoquestions1089_questions.csv": ','} {
		data, err := os.ReadFile(testenv.Shared(t, "data/questions/"+file))
		if err != nil {
			t.Fatal(err)
		}
		reader := csv.NewReader(strings.NewReader(string(data)))
		reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord = comma, true, -1
		records, err := reader.ReadAll()
		if err != nil || len(records) < 300 {
			t.Fatalf("%d questions in %s: %v", len(records), file, err)
		}
		for _, record := range records[1:] {
			question := record[len(record)-1]
			if reading := mustRead(t, town, question); reading.Plan != nil {
				t.Errorf("%q was read as %s", question, reading.Understood)
			}
		}
	}
}

func FuzzPlan(f *testing.F) {
	town := syntheticTown(f)
	for _, seed := range []string{
		"Which residential parcels are within 200 m of a watercourse and outside the flood zone?",
		"top 2 wards by % of crashes jun-aug '20 over 0.5km from a stream (Mill Brook)",
		"how far is it from 0.1N 3.2E to the centroid of the largest ward, in km",
		"total land value per acre by land use, area-weighted, excluding lots built in the 1990s",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, question string) {
		reading := mustRead(t, town, question)
		if reading.Plan != nil && (len(reading.Plan.Steps) == 0 || reading.Understood == "") {
			t.Errorf("%q gave the empty reading %+v", question, reading)
		}
	})
}
