package sedona

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/geoplan/geoplan/internal/backend/note"
	"github.com/geoplan/geoplan/plan"
)

// Beside its fields, every view of a run has _row, which orders its rows; _origin, a hash of the source
// row that each stands for; and _shape, null where there is none, if shapes are wanted. A date is in microseconds.

var sqlTypes = map[plan.FieldType]string{
	plan.Bool: "BOOLEAN", plan.Integer: "BIGINT", plan.Number: "DOUBLE", plan.Text: "STRING", plan.Date: "BIGINT", plan.Time: "BIGINT", "": "DOUBLE",
}

var notPlain = regexp.MustCompile(`^[^A-Za-z]+|\W`)

// safeName is a name that Spark, Parquet and a file system all take, and that is none of those above.
func safeName(name string) string {
	if plain := notPlain.ReplaceAllString(name, ""); plain != name || len(name) > 60 || name == "" {
		return fmt.Sprintf("f%.24s_%.6x", plain, sha256.Sum256([]byte(name)))
	}
	return name
}

func quote(name string) string { return "`" + strings.ReplaceAll(name, "`", "``") + "`" }

// column is the column that holds a field.
func column(field string) string { return quote(safeName(field)) }

func list(items ...string) string { return strings.Join(items, ", ") }

func as(sql string, typ plan.FieldType) string { return "CAST(" + sql + " AS " + sqlTypes[typ] + ")" }

// of writes a bool, an int64, a float64 or a string.
func of(value any) string {
	switch v := value.(type) {
	case int64:
		return "(" + strconv.FormatInt(v, 10) + "L)"
	case float64:
		return "double('" + strconv.FormatFloat(v, 'g', -1, 64) + "')"
	case string:
		return "'" + escapes.Replace(v) + "'"
	}
	return fmt.Sprint(value)
}

var escapes = strings.NewReplacer(`\`, `\\`, "'", `\'`, "\n", `\n`, "\r", `\r`, "\x00", `\u0000`)

// fill replaces each {name} in a template with the text that follows that name in pairs.
func fill(template string, pairs ...string) string {
	pairs = slices.Clone(pairs)
	for i := 0; i < len(pairs); i += 2 {
		pairs[i] = "{" + pairs[i] + "}"
	}
	return strings.NewReplacer(pairs...).Replace(template)
}

func absolute(path string) string {
	whole, _ := filepath.Abs(path) // Spark names a path that is wrong
	return whole
}

// parquetAt is the table in a file or a folder. Spark would take some signs in a path for a pattern.
func parquetAt(path string) string {
	return "parquet." + quote("file:"+regexp.MustCompile(`[][{}*?\\]`).ReplaceAllString(path, `\$0`))
}

// A relation is what a Ref of this back end stands for: a view of stored rows.
type relation struct {
	name     string
	fields   []plan.Field // those that it has
	shapes   bool
	system   string
	repeated note.Repeated
}

func (r *relation) String() string { return r.name }

func (r *relation) field(name string) (plan.Field, bool) {
	i := slices.IndexFunc(r.fields, func(f plan.Field) bool { return f.Name == name })
	if i < 0 {
		return plan.Field{}, false
	}
	return r.fields[i], true
}

// work is what checking, running and compiling share.
type work struct {
	scratch string
	views   atomic.Int64
}

func newWork(scratch string) *work { return &work{scratch: scratch} }

func (w *work) newName(purpose, name string) string {
	return fmt.Sprintf("%s_%s_%d", purpose, safeName(name), w.views.Add(1))
}

// store gives the statements that keep a query's rows, and make a view of them. Shapes is set if they have a _shape.
func (w *work) store(name, query string, shapes bool) []string {
	path, items := filepath.Join(w.scratch, name), "*"
	if shapes {
		query = "SELECT * EXCEPT (_shape), CASE WHEN NOT ST_IsEmpty(_shape) THEN ST_AsBinary(_shape) END AS _shape FROM (\n" + query + ")"
		items = "* EXCEPT (_shape), ST_GeomFromWKB(_shape) AS _shape"
	}
	return []string{
		"INSERT OVERWRITE DIRECTORY " + of("file:"+path) + " USING parquet\n" + query,
		"CREATE TEMPORARY VIEW " + name + " AS SELECT " + items + " FROM " + parquetAt(path),
	}
}
