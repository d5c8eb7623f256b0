package postgis

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgconn/ctxwatch"

	"github.com/geoplan/geoplan/internal/backend"
	"github.com/geoplan/geoplan/internal/postgres"
	"github.com/geoplan/geoplan/plan"
)

const (
	connectTimeout = 15 * time.Second
	defaultTimeout = 30 * time.Minute
)

// A database is a connection inside the run's transaction.
type database struct {
	conn    *pgx.Conn
	private *postgres.Cluster
	// create begins the statement that makes a table for the run.
	create string
}

func (e engine) connect(ctx context.Context, config *pgx.ConnConfig) (db *database, err error) {
	timeout, err := backend.Timeout("GEOPLAN_POSTGIS_TIMEOUT", defaultTimeout, time.Millisecond)
	if err != nil {
		return nil, err
	}
	db = &database{}
	if config == nil {
		folder := filepath.Join(e.home, "postgres")
		if os.Geteuid() == 0 {
			folder = "/" // root's is kept outside its home, and holds nothing, so one serves all its homes
		}
		if db.private, err = postgres.Start(ctx, folder); err != nil {
			return nil, err
		}
		config, err = pgx.ParseConfig(db.private.URL)
	}
	if err == nil {
		db.conn, err = pgx.ConnectConfig(ctx, tuned(config))
	}
	if err == nil {
		err = db.begin(ctx, timeout)
	}
	if err != nil {
		err = db.explain(err)
		db.close()
		return nil, err
	}
	return db, nil
}

func tuned(config *pgx.ConnConfig) *pgx.ConnConfig {
	config = config.Copy()
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectTimeout)
	config.RuntimeParams["client_encoding"], config.RuntimeParams["application_name"] = "UTF8", "geoplan"
	config.DefaultQueryExecMode = pgx.QueryExecModeDescribeExec
	config.BuildContextWatcherHandler = func(conn *pgconn.PgConn) ctxwatch.Handler {
		return &pgconn.CancelRequestContextWatcherHandler{Conn: conn, DeadlineDelay: 2 * time.Second}
	}
	return config
}

// settings are what the SQL relies on, and the memory and compiler that suit it.
const settings = `SET LOCAL TimeZone = 'UTC';
SET LOCAL standard_conforming_strings = on;
SET LOCAL extra_float_digits = 1;
SET LOCAL client_min_messages = warning;
SET LOCAL jit = off;
SET LOCAL min_parallel_table_scan_size = 0;
SET LOCAL work_mem = '128MB';
`

func (db *database) begin(ctx context.Context, timeout time.Duration) error {
	_, err := db.conn.Exec(ctx, fmt.Sprintf("BEGIN ISOLATION LEVEL REPEATABLE READ; %s SET LOCAL lock_timeout = '1min'; SET LOCAL statement_timeout = %d", settings, timeout.Milliseconds()))
	if err != nil {
		return err
	}
	var schemas *string
	var recent, mayCreate, mayWrite bool
	err = db.conn.QueryRow(ctx, `SELECT string_agg(extnamespace::regnamespace::text, ', '),
			coalesce(bool_or(extname = 'postgis' AND regexp_match(extversion, '(\d+)\.(\d+)')::int[] >= '{3,2}'), false) AND current_setting('server_version_num')::int >= 140000,
			has_database_privilege(current_database(), 'CREATE'),
			has_database_privilege(current_database(), 'TEMP') AND current_setting('transaction_read_only') = 'off'
		FROM pg_extension WHERE extname IN ('postgis', 'pgrouting')`).Scan(&schemas, &recent, &mayCreate, &mayWrite)
	switch {
	case err != nil:
		return err
	case !recent:
		return plan.Errorf(plan.CodeFailed, "the database needs PostgreSQL 14 and PostGIS 3.2, or later ones").WithHint("Run CREATE EXTENSION postgis in it, or use --backend embedded.")
	case !mayWrite:
		return plan.Errorf(plan.CodeFailed, "this user may not make temporary tables in the database").WithHint("Grant TEMPORARY on it, or use --backend embedded, which only reads.")
	}
	// Parallel workers cannot read temporary tables, so a schema is the better where it may be had.
	scratch, create := "pg_temp", ""
	if db.create = "CREATE TABLE"; mayCreate {
		scratch, db.create = "geoplan_"+strings.ToLower(rand.Text()), "CREATE UNLOGGED TABLE"
		create = "CREATE SCHEMA " + scratch + ";"
	}
	// The server then notices within a second that GeoPlan has died, and ends the statement.
	_, err = db.conn.Exec(ctx, create+"SET LOCAL search_path = "+scratch+", pg_catalog, "+*schemas+`;
		DO $$ BEGIN SET LOCAL client_connection_check_interval = '1s'; EXCEPTION WHEN OTHERS THEN END $$`)
	return err
}

// attempt does work so that its failure leaves the transaction as it was.
func (db *database) attempt(ctx context.Context, work func() error) error {
	_, err := db.conn.Exec(ctx, "SAVEPOINT attempt")
	if err != nil {
		return db.explain(err)
	}
	end := "RELEASE attempt"
	if err = work(); err != nil {
		end = "ROLLBACK TO attempt"
	}
	if _, ending := db.conn.Exec(ctx, end); err == nil {
		err = ending
	}
	return db.explain(err)
}

func (db *database) exec(ctx context.Context, statement string, values *values) error {
	text, args := values.bind(statement)
	_, err := db.conn.Exec(ctx, text, args...)
	return err
}

// explain gives the driver's error as a diagnostic, which names neither the user nor the password.
func (db *database) explain(err error) error {
	if err == nil || errors.As(err, new(plan.Diagnostic)) || errors.Is(err, backend.TooMany{}) || errors.Is(err, errHandOver) {
		return err
	}
	refused, fromServer := errors.AsType[*pgconn.PgError](err)
	const unharmed = "Nothing was changed in it. Check that the server is running and can be reached, and run again."
	switch failed, connecting := errors.AsType[*pgconn.ConnectError](err); {
	case connecting && fromServer && strings.HasPrefix(refused.Code, "28"):
		return plan.Errorf(plan.CodeFailed, "the database refused the user or the password").WithHint("Put them in GEOPLAN_POSTGIS, or in PGUSER and PGPASSWORD or ~/.pgpass.")
	case connecting:
		cause, _, _ := strings.Cut(failed.Unwrap().Error(), "\n")
		return plan.Errorf(plan.CodeFailed, "the database cannot be reached: %s", cause).WithHint(unharmed)
	case db.conn == nil || db.conn.IsClosed():
		return backend.Fatal{Err: plan.Errorf(plan.CodeFailed, "the connection to the database was lost: %v", err).WithHint(unharmed)}
	case !fromServer:
		return err
	case strings.Contains(strings.ToLower(refused.Message), "mixed dimension"): // PostGIS will not join shapes with heights to others
		return errHandOver
	case refused.Code == "57014":
		return backend.Fatal{Err: plan.Errorf(plan.CodeLimit, "the database gave up on a statement: %s", refused.Message).WithHint("To allow longer, set GEOPLAN_POSTGIS_TIMEOUT, such as to 2h.")}
	case refused.Code == "22003":
		return plan.Errorf(plan.CodeLimit, "a number is too large for the database: %s", refused.Message).WithHint("If it is a whole number, multiply its first value by 1.0 to work in floating point.")
	case strings.HasPrefix(refused.Code, "53"):
		return plan.Errorf(plan.CodeLimit, "the database has run out of room: %s", refused.Message).WithHint("Free some space on its server, or select fewer rows first.")
	}
	return plan.Errorf(plan.CodeFailed, "the database could not do it: %s", refused.Message).WithHint("Try --backend embedded; `geoplan compile` prints the SQL.")
}

// close ends the connection, which rolls the transaction back.
func (db *database) close() {
	if db.conn != nil {
		ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
		defer cancel()
		_, _ = db.conn.Exec(ctx, "ROLLBACK")
		_ = db.conn.Close(ctx)
	}
	if db.private != nil {
		_ = db.private.Close()
	}
}
